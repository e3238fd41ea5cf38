package hmm_test

import (
	"fmt"

	"trellis/hmm"
)

// weather is the seaweed model of the University of Leeds HMM tutorial.
func weather() *hmm.Model {
	return &hmm.Model{
		States:  []string{"Sunny", "Cloudy", "Rainy"},
		Symbols: []string{"Dry", "Dryish", "Damp", "Soggy"},
		Initial: []float64{0.63, 0.17, 0.2},
		Transition: [][]float64{
			{0.5, 0.375, 0.125},
			{0.25, 0.125, 0.625},
			{0.25, 0.375, 0.375},
		},
		Emission: [][]float64{
			{0.6, 0.2, 0.15, 0.05},
			{0.25, 0.25, 0.25, 0.25},
			{0.05, 0.1, 0.35, 0.5},
		},
	}
}

const dry, dryish, damp, soggy = 0, 1, 2, 3

func ExampleModel_Forward() {
	alpha := weather().Forward([]int{dry, damp, soggy})
	for time := range alpha.Len() {
		fmt.Println(alpha.At(time, 0), alpha.At(time, 1), alpha.At(time, 2))
	}
	fmt.Println("P =", alpha.Total())
	// Output:
	// 0.378 0.0425 0.01
	// 0.03031875 0.037703125 0.027146875
	// 0.00156859375 0.006565625 0.0187671875
	// P = 0.02690140625
}

func ExampleModel_Backward() {
	beta := weather().Backward([]int{dry, damp, soggy})
	for time := range beta.Len() {
		fmt.Println(beta.At(time, 0), beta.At(time, 1), beta.At(time, 2))
	}
	fmt.Println("P =", beta.Total())
	// Output:
	// 0.05984375 0.0821875 0.07875
	// 0.18125 0.35625 0.29375
	// 1 1 1
	// P = 0.02690140625
}

func ExampleModel_Viterbi() {
	model := weather()
	best := model.Viterbi([]int{dry, damp, soggy})
	for _, state := range best.Path {
		fmt.Println(model.States[state])
	}
	fmt.Println(best.Total())
	// Output:
	// Sunny
	// Cloudy
	// Rainy
	// 0.01107421875
}

func ExampleParseNumber() {
	tiny, err := hmm.ParseNumber("1.25e-5000")
	if err != nil {
		panic(err)
	}
	fmt.Println(tiny.Mul(tiny), tiny.Float64())
	// Output: 1.5625e-10000 0
}

func ExampleModel_Likelihood() {
	coin := &hmm.Model{
		States:     []string{"Fair"},
		Symbols:    []string{"Heads", "Tails"},
		Initial:    []float64{1},
		Transition: [][]float64{{1}},
		Emission:   [][]float64{{0.5, 0.5}},
	}
	p := coin.Likelihood(make([]int, 10_000)) // heads, ten thousand times
	fmt.Printf("%v\nln P = %.3f\n", p, p.Log())
	// Output:
	// 5.012372749206e-3011
	// ln P = -6931.472
}

func ExampleModel_Posterior() {
	posterior, err := weather().Posterior([]int{dry, damp, soggy})
	if err != nil {
		panic(err)
	}
	const day, rainy = 1, 2
	fmt.Printf("at the time %.3f, in hindsight %.3f\n",
		posterior.Filtered(day, rainy).Float64(), posterior.State(day, rainy).Float64())
	// Output: at the time 0.285, in hindsight 0.296
}

func ExampleModel_Train() {
	training, err := weather().Train([][]int{{dry, dry, soggy}, {dryish, damp}}, 5, 0)
	if err != nil {
		panic(err)
	}
	logs := training.LogLikelihoods
	fmt.Println(len(logs)-1, "iterations; better:", logs[len(logs)-1] > logs[0])
	// Output: 5 iterations; better: true
}

func ExampleModel_Validate() {
	fmt.Println(weather().Transposed().Validate())
	// Output: the transition row of Cloudy sums to 0.875, not 1; the columns sum to 1 instead, so the matrix looks transposed
}
