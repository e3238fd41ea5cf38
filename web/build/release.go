//go:build !js

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing/fstest"
	"time"

	"trellis/web"
)

var releasePlatforms = []platform{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"},
}

// release fills dist/release. The site must be in web/site already, for the commands to embed.
func release(built site, version string) error {
	prefix := "trellis-" + version
	siteArchive, err := zipped(tree(prefix+"-site", built.files))
	if err != nil {
		return err
	}
	downloads := files{prefix + "-site.zip": siteArchive, prefix + ".html": built.singleFile}
	for _, target := range releasePlatforms {
		name, archive, err := packCommand(target, version)
		if err != nil {
			return err
		}
		downloads[name] = archive
	}

	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(downloads)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(downloads[name]), name)
		fmt.Println("dist/release/" + name)
	}
	downloads["SHA256SUMS"] = sums
	return downloads.replace("dist/release")
}

// packCommand compiles the command and packs it with its notices, as the platform's users expect.
func packCommand(target platform, version string) (name string, archive []byte, err error) {
	executable, extension, pack := "trellis", ".tar.gz", tarred
	if target.os == "windows" {
		executable, extension, pack = "trellis.exe", ".zip", zipped
	}
	command, err := target.compile(filepath.Join(workFolder, executable), "-X main.version="+version, "./cmd/trellis")
	if err != nil {
		return "", nil, err
	}
	tools, err := findToolchain()
	if err != nil {
		return "", nil, err
	}
	// The command holds the site, and so the browser's program too.
	notices, err := licenceNotices(tools, target, "./cmd/trellis", "./cmd/wasm")
	if err != nil {
		return "", nil, err
	}

	folder := fmt.Sprintf("trellis-%s-%s-%s", version, target.os, target.arch)
	contents := tree(folder, files{executable: command, noticesFile: []byte(notices)})
	contents[folder+"/"+executable].Mode = 0o755
	archive, err = pack(contents)
	return folder + extension, archive, err
}

// tree puts the files in a folder, in memory.
func tree(folder string, contents files) fstest.MapFS {
	now := time.Now()
	all := fstest.MapFS{folder: {Mode: fs.ModeDir | 0o755, ModTime: now}}
	for name, content := range contents {
		all[folder+"/"+name] = &fstest.MapFile{Data: content, Mode: 0o644, ModTime: now}
	}
	return all
}

func zipped(contents fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := errors.Join(writer.AddFS(contents), writer.Close())
	return archive.Bytes(), err
}

func tarred(contents fs.FS) ([]byte, error) {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	err := errors.Join(writer.AddFS(contents), writer.Close())
	return web.Gzip(archive.Bytes()), err
}
