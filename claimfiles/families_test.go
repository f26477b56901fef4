package claimfiles_test

import (
	"fmt"
	"strings"
)

// practiceFamilies were at hand while the judges were made, so no figure is quoted from them.
var practiceFamilies = map[string]family{
	"limits of powers and logarithms": func(d dice) (_, _ string) {
		sum, leading := d.sumOfTerms()
		return twins(fmt.Sprintf("grow n\ncheck %s/(%v) -> §", sum, leading), d.offBy(0.001))
	},
	"rates of powers and logarithms": func(d dice) (_, _ string) {
		sum, leading := d.sumOfTerms()
		return twins(fmt.Sprintf("grow n\ncheck %s == Theta(%v*§)", sum, leading), d.either("n^0.01", "n^(-0.01)", "log(n)", "1/sqrt(log(n))"))
	},
	"partial sums": func(d dice) (_, _ string) {
		power, logs := d.decimal(-0.9, 3), d.between(0, 2)
		return twins(fmt.Sprintf("grow n\ncheck sum(k^(%[1]g)*log(k)^%[2]d for k in 2..n)/(n^(%[1]g + 1)*log(n)^%[2]d) -> §/(%[1]g + 1)", power, logs), d.offBy(0.05))
	},
	"moments of named laws": func(d dice) (_, _ string) {
		a, p := d.decimal(0.2, 12), d.decimal(0.1, 9)
		return twins(d.either(
			fmt.Sprintf("random x ~ normal(0, %[1]g)\ncheck E[abs(x)^%[2]g] == §*(%[1]g*sqrt(2))^%[2]g*gamma((%[2]g + 1)/2)/sqrt(pi)", a, p),
			fmt.Sprintf("random x ~ normal(%[1]g, 1)\ncheck E[exp(-%[2]g^3*x^2)] == §*exp(-%[2]g^3*%[1]g^2/(1 + 2*%[2]g^3))/sqrt(1 + 2*%[2]g^3)", a, p),
			fmt.Sprintf("for t in real(0, %[1]g)\nrandom x ~ normal(0, %[2]g)\ncheck E[exp(t*x - (t*%[2]g)^2/2)] == §", a, p),
			fmt.Sprintf("random x ~ exponential(%[1]g)\ncheck E[x^(%[2]g - 1)] == §*gamma(%[2]g)/%[1]g^(%[2]g - 1)", a, p),
			fmt.Sprintf("random x ~ chisq(%[1]g)\ncheck E[x^%[2]g] == §*2^%[2]g*gamma(%[1]g/2 + %[2]g)/gamma(%[1]g/2)", a, p),
			fmt.Sprintf("let v = %[1]g + %[2]g\nrandom x ~ student(v)\ncheck E[abs(x)^%[2]g] == §*v^(%[2]g/2)*gamma((%[2]g + 1)/2)*gamma(%[1]g/2)/(sqrt(pi)*gamma(v/2))", a, p),
			fmt.Sprintf("random x ~ uniform(0, %[1]g)\ncheck E[log(%[1]g/x)^%[2]g] == §*gamma(%[2]g + 1)", a, p),
			fmt.Sprintf("random k ~ poisson(%[1]g*%[2]g)\ncheck E[1/(k + 1)] == §*(1 - exp(-%[1]g*%[2]g))/(%[1]g*%[2]g)", a, p),
			fmt.Sprintf("for m in 1..60\nrandom k ~ binomial(m, 1/(1 + %[1]g))\ncheck E[%[2]g^k] == §*((%[1]g + %[2]g)/(1 + %[1]g))^m", a, p),
		), d.offBy(0.001))
	},
	"moments that exist or do not": func(d dice) (_, _ string) {
		freedom := d.between(1, 9)
		format := d.either("random x ~ student(%[1]d)\ncheck E[abs(x)^%[2]g] <= 1e30", "random x ~ chisq(2*%[1]d)\ncheck E[x^(-%[2]g)] <= 1e30")
		return fmt.Sprintf(format, freedom, float64(freedom)-d.decimal(0.1, 0.9)), fmt.Sprintf(format, freedom, float64(freedom)+d.decimal(0, 0.5))
	},
	"tails of named laws": func(d dice) (_, _ string) {
		a, top := d.decimal(0.2, 5), d.between(2, 30)
		law, tail, _ := strings.Cut(d.either(
			fmt.Sprintf("normal(0, %[1]g);erfc(t/(%[1]g*sqrt(2)))/2", a), fmt.Sprintf("exponential(%[1]g);exp(-%[1]g*t)", a),
			"chisq(4);(1 + t/2)*exp(-t/2)", "student(1);1/2 - atan(t)/pi", "student(2);1/2 - t/(2*sqrt(2 + t^2))",
		), ";")
		return twins(fmt.Sprintf("for t in real(0, %d)\nrandom x ~ %s\ncheck P[x > t] == §*(%s)", top, law, tail), d.offBy(0.001))
	},
	// Sorting hides a sum's law from the checker, so these are left to sampling and splitting.
	"sampled tails": func(d dice) (_, _ string) {
		dimension, t := d.between(3, 30), d.decimal(1, 5.5)
		return twins(fmt.Sprintf("random x[%[1]d] ~ normal(0, 1)\ncheck P[sum(sort(x)) > %[2]g*sqrt(%[1]d)] <= §*erfc(%[2]g/sqrt(2))/2", dimension, t), "0.25")
	},
	"sampled moments": func(d dice) (_, _ string) {
		dimension := d.between(5, 20)
		k := d.between(1, dimension)
		return twins(d.either(
			fmt.Sprintf("random x[%[1]d] ~ uniform(0, 1)\ncheck E[sort(x)[%[2]d]] == §*%[2]d/(%[1]d + 1)", dimension, k),
			fmt.Sprintf("random x[%[1]d] ~ exponential(1)\ncheck E[sort(x)[%[2]d]] == §*sum(1/(%[1]d - j) for j in 0..%[2]d - 1)", dimension, k),
			fmt.Sprintf("random G[%[1]d + 8, 3] ~ normal(0, 1)\ncheck E[tr(inv(G'*G))] == §*3/(%[1]d + 4)", dimension),
		), d.offBy(0.03))
	},
	"sampled limits": func(d dice) (_, _ string) {
		level, bias := d.decimal(0.2, 0.8), fmt.Sprintf("(1 + %g/n^%g)", d.decimal(-3, 3), d.decimal(0.3, 1.5))
		return twins(fmt.Sprintf("grow n\nrandom x[n] ~ exponential(1)\ncheck %[1]s*sort(x)[ceil(%[2]g*n)] -> -§*log(1 - %[2]g)", bias, level), d.offBy(0.2))
	},
	"sampled rates": func(d dice) (_, _ string) {
		power, bias := d.decimal(0.3, 2), fmt.Sprintf("(1 + %g/n^%g)", d.decimal(0, 3), d.decimal(0.3, 1.5))
		return twins(fmt.Sprintf("grow n\nrandom x[n] ~ uniform(0, 1)\ncheck %[1]s*sort(x)[3]^%[2]g == Theta(§*n^(-%[2]g))", bias, power), d.either("n^0.25", "n^(-0.25)"))
	},
	"sharp bounds under an equality": func(d dice) (_, _ string) {
		weights, p := make([]string, d.between(2, 6)), d.decimal(1.2, 5)
		for i := range weights {
			weights[i] = fmt.Sprint(d.decimal(0.1, 20))
		}
		// Hölder's inequality, which is attained.
		return twins(fmt.Sprintf("for x[1..%[1]d] in positive\nlet w = [%[2]s]\nassume sum(x.^%[3]g) == 1\ncheck w'*x <= §*norm(w, %[3]g/(%[3]g - 1))",
			len(weights), strings.Join(weights, "; "), p), "0.999")
	},
	"oscillations that die out or do not": func(d dice) (_, _ string) {
		wave := d.either(fmt.Sprintf("sin(%g*n)", d.decimal(0.1, 3)), "(-1)^n", fmt.Sprintf("(mod(n, %d) == 1)", d.between(2, 900)),
			fmt.Sprintf("(n^(1/%[1]d) - floor(n^(1/%[1]d)))", d.between(2, 3)), fmt.Sprintf("cos(%g*log(n))", d.decimal(1, 5)))
		format := fmt.Sprintf("grow n\ncheck %[1]g + %[2]s*(%%g + %[3]g/n^%[4]g) -> %[1]g", d.decimal(1, 9), wave, d.decimal(1, 50), d.decimal(0.3, 1))
		return fmt.Sprintf(format, 0.0), fmt.Sprintf(format, 0.02)
	},
	"sampled limits in law": func(d dice) (_, _ string) {
		p := d.decimal(0.2, 0.8)
		return twins(fmt.Sprintf("grow n\nrandom x[n] ~ uniform(0, 1)\ncheck sqrt(n)*(sort(x)[ceil(%[1]g*n)] - %[1]g) -> normal(0, §*sqrt(%[1]g*(1 - %[1]g)))", p), d.offBy(0.25))
	},
}

// freshFamilies have set no threshold. One that leads to a change of a judge moves to practiceFamilies.
var freshFamilies = map[string]family{
	// By the laws of Wigner, Marchenko and Pastur, Bai and Yin, and Baik, Ben Arous and Péché.
	"spectra and regressions": func(d dice) (_, _ string) {
		setting := fmt.Sprintf("let c = %g\nlet t = %g\ngrow n\nlet p = round(c*n)\nrandom X[n, p], G[n, n], y[n] ~ %s\nlet S = X'*X/n\nlet W = (G + G')/sqrt(2*n)\ncheck ",
			d.decimal(0.2, 0.6), d.decimal(1, 3), d.either("normal(0, 1)", "rademacher", "uniform(-sqrt(3), sqrt(3))"))
		return twins(setting+d.either(
			"tr(W^4)/n -> §*2",
			"eigmin(S) -> §*(1 - sqrt(c))^2",
			"tr(inv(S))/p -> §/(1 - c)",
			"norm(X \\ y)^2 -> §*c/(1 - c)",
			"logdet(S)/p -> §*((c - 1)/c*log(1 - c) - 1)",
			"nuclear(G)/n^1.5 -> §*8/(3*pi)",
			"eigmax(W + ones(n, n)/(2*t*n)) -> §*2",
			"opnorm(X*diag([ifelse(j == 1, sqrt(2 + t), 1) for j in 1..p]))^2/n -> §*(2 + t)*(1 + c/(1 + t))",
			"y'*inv(W + (2 + t)*I)*y/n -> §*(2 + t - sqrt((2 + t)^2 - 4))/2",
		), d.offBy(0.1))
	},
	"limits of special functions": func(d dice) (_, _ string) {
		a, b := d.decimal(-3, 3), d.decimal(0.1, 4)
		return twins("grow n\ncheck "+d.either(
			fmt.Sprintf("gamma(n + %[1]g)/(gamma(n + %[2]g)*n^(%[1]g - %[2]g)) -> §", a, b),
			fmt.Sprintf("(cos(%[2]g/n) + %[1]g/n^2)^(n^2) -> §*exp(%[1]g - %[2]g^2/2)", a, b),
			fmt.Sprintf("erfc(n + %[1]g/n)/erfc(n) -> §*exp(-2*%[1]g)", a),
			fmt.Sprintf("prod(1 + %[2]g/k for k in 1..n)/n^%[2]g -> §/gamma(1 + %[2]g)", a, b),
			fmt.Sprintf("(log(n + n/log(n)^%[2]g) - log(n))*log(n)^%[2]g -> §", a, b),
		), d.offBy(0.02))
	},
	"extremes of named laws": func(d dice) (_, _ string) {
		a := d.decimal(0.5, 6)
		return twins("grow n\n"+d.either(
			fmt.Sprintf("random x[n] ~ exponential(%[1]g)\ncheck max(x)/log(n) -> §/%[1]g", a),
			fmt.Sprintf("random x[n] ~ normal(3, %[1]g)\ncheck min(x)/sqrt(2*log(n)) -> -§*%[1]g", a),
			fmt.Sprintf("random x[n] ~ chisq(%[1]g)\ncheck max(x)/log(n) -> 2*§", a),
			fmt.Sprintf("random x[n] ~ uniform(0, %[1]g)\ncheck n*(%[1]g - max(x)) -> exponential(§/%[1]g)", a),
		), d.offBy(0.1))
	},
	"means of two random numbers": func(d dice) (_, _ string) {
		a, b := d.decimal(0.2, 6), d.decimal(0.2, 6)
		return twins(d.either(
			fmt.Sprintf("random x ~ exponential(%[1]g)\nrandom y ~ exponential(%[2]g)\ncheck P[x > y + 5] == §*%[2]g/(%[1]g + %[2]g)*exp(-5*%[1]g)", a, b),
			fmt.Sprintf("random x ~ normal(0, %[1]g)\nrandom y ~ normal(0, %[2]g)\ncheck E[max(x, y)] == §*sqrt((%[1]g^2 + %[2]g^2)/(2*pi))", a, b),
			fmt.Sprintf("random x ~ normal(0, %[1]g)\nrandom y ~ normal(0, %[2]g)\ncheck P[abs(x) < abs(y)] == §*2/pi*atan(%[2]g/%[1]g)", a, b),
			fmt.Sprintf("random x ~ exponential(%[1]g)\nrandom k ~ poisson(x)\ncheck P[k >= 12] == §/(1 + %[1]g)^12", a),
		), d.offBy(0.02))
	},
	"tails in many dimensions": func(d dice) (_, _ string) {
		half := d.between(2, 12)
		format := fmt.Sprintf("for t in real(1, %[2]d)\nrandom x[2*%[1]d] ~ normal(0, 1)\ncheck P[norm(sort(x))^2 > 2*t] <= %%s*exp(-t)*sum(t^k/k! for k in 0..%[1]d - 1)", half, half+d.between(8, 20))
		// The planted bound is too small only far out.
		return fmt.Sprintf(format, "4"), fmt.Sprintf(format, fmt.Sprintf("ifelse(t > %d, 0.1, 4)", half+6))
	},
	"limits of random matrices": func(d dice) (_, _ string) {
		c := d.decimal(1.5, 4)
		return twins(fmt.Sprintf("let c = %g\ngrow n\nrandom X[n, round(c*n)] ~ %s\ncheck %s", c, d.either("normal(0, 1)", "rademacher"), d.either(
			"opnorm(X)/sqrt(n) -> §*(sqrt(c) + 1)", "min(svdvals(X))/sqrt(n) -> §*(sqrt(c) - 1)", "tr(inv(X*X' + I)) -> §/(c - 1)", "fro(X*X')^2/n^3 -> §*c*(c + 1)",
		)), d.offBy(0.1))
	},
	"sharp bounds on matrices": func(d dice) (_, _ string) {
		n, p := d.between(2, 5), d.decimal(1.2, 4)
		return twins(d.either(
			fmt.Sprintf("for A, B in matrix(%[1]d, %[1]d)\ncheck tr(A'*B) <= §*norm(svdvals(A), %[2]g)*norm(svdvals(B), %[2]g/(%[2]g - 1))", n, p),
			fmt.Sprintf("for A in pd(%[1]d)\nassume det(A) == %[2]g\ncheck %[1]d*%[2]g^(1/%[1]d) <= §*tr(A)", n, p),
			fmt.Sprintf("for Q in orthogonal(%[1]d)\nfor A in matrix(%[1]d, %[1]d)\ncheck tr(Q*A) <= §*nuclear(A)", n),
		), "0.99")
	},
}
