// Package oracles says what a claim and a verdict are, and holds one judge for each kind of claim.
//
// A [Claim] is a declared value. Its [Check] is a function that draws named inputs from a [Case] and
// returns both sides of the statement. It never compares them, and holds no tolerance, seed or sample
// count: those belong to the judge.
//
//	kind         constructors
//	identity     Identity, MatrixIdentity
//	inequality   Inequality, Loewner
//	expectation  Integral, IntegralBound (enumeration or quadrature), Expectation, Expectations (sampling)
//	probability  Probability, Probabilities
//	rate         Rate
//	limit        Limit, Limits, LimitInLaw
//
// [Test] checks claims from go test, and [Judge] returns the [Result] of one.
// An exact check of your own code takes the method UnderTest or Within, and package baselines holds it to an accepted report.
// [Property] and [Generator] hand a claim or a generator to rapid.
package oracles
