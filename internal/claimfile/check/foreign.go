package check

// foreignFunctions gives the local way to say what NumPy, SciPy, Julia and MATLAB call by these names.
var foreignFunctions = byForeignName(map[string][]string{
	"tr(A)": {"trace"}, "I(n)": {"eye", "identity"}, "A'": {"transpose", "adjoint"}, "inv(A)": {"inverse"}, `A \ b`: {"solve", "lstsq", "linsolve", "mldivide"},
	"det(A)": {"determinant"}, "logdet(A)": {"slogdet", "logabsdet"}, "eigvals(A)": {"eig", "eigvalsh", "eigh", "eigen"}, "svdvals(A)": {"svd"},
	"fro(A)": {"frobenius"}, "diag(v)": {"diagm", "diagonal", "Diagonal"}, "ispd(A)": {"isposdef"}, "chol(A)": {"cholesky"}, "rank(A)": {"matrix_rank"},
	"eigmax(A)": {"lambda_max"}, "eigmin(A)": {"lambda_min"}, "A^k": {"matrix_power", "mpower"}, "A*B": {"matmul"}, "x*y'": {"outer"}, "dot(x, y)": {"inner", "vdot"},
	"vec(A)": {"flatten", "ravel"}, "length(v)": {"len", "numel", "size"},

	"log(x)": {"ln"}, "x^p": {"pow", "power"}, "x^2": {"square", "abs2"}, "x^(1/3)": {"cbrt"}, "log(1 + x)": {"log1p"}, "exp(x) - 1": {"expm1"}, "sign(x)": {"sgn"},
	"atan(x)": {"arctan"}, "asin(x)": {"arcsin"}, "acos(x)": {"arccos"}, "clamp(x, a, b)": {"clip"}, "max(x, 0)": {"relu"},
	"1/(1 + exp(-x))": {"sigmoid", "expit", "logistic"}, "log(p/(1 - p))": {"logit"}, "log(1 + exp(x))": {"softplus"}, "ifelse(condition, a, b)": {"where"},
	"binomial(n, k)": {"choose", "nchoosek", "comb", "binom"}, "gamma(x)": {"Γ"}, "lgamma(x)": {"loggamma", "gammaln"}, "log(beta(a, b))": {"betaln", "lbeta", "logbeta"},
	"digamma(x)": {"psi", "ψ"}, "diff(lgamma, x, k + 1)": {"polygamma"}, "zeta(s)": {"ζ"}, "normcdf(x)": {"Phi", "Φ", "ndtr", "pnorm"},
	"normpdf(x)": {"phi", "φ", "dnorm"}, "norminv(p)": {"ndtri", "ppf", "probit", "qnorm", "norminvcdf"}, "norminv((1 + x)/2)/sqrt(2)": {"erfinv"},
	"besseli(v, x)": {"iv", "i0", "i1"}, "besselj(v, x)": {"jv", "j0", "j1"}, "besselk(v, x)": {"kv", "k0", "k1"}, "hermite(k, x)": {"eval_hermitenorm", "hermeval"},

	"max(v)": {"maximum", "amax"}, "min(v)": {"minimum", "amin"}, "mean(v)": {"average", "avg"}, "prod(v)": {"product"}, "sort(v)": {"sorted"},
	"sqrt(Var[x])": {"std"}, "quantile(v, p)": {"percentile", "prctile"}, "sum(… for p in permutations(m))": {"permutations"},
	"sum(… for S in subsets(n, k))": {"combinations", "subsets"}, "[i for i in 1..n]": {"arange", "range", "linspace"},

	"diff(EXPRESSION, x)": {"derivative", "deriv", "D"}, "grad(EXPRESSION, x)": {"gradient", "nabla"}, "jacobian(EXPRESSION, x)": {"jac", "jacfwd", "jacrev"},
	"hessian(EXPRESSION, x)":                   {"hess"},
	"integral(EXPRESSION for x in real(a, b))": {"quad", "quadgk", "integrate", "int", "trapz", "dblquad", "integral2", "nquad"},
	"sum(EXPRESSION for k in 1..inf)":          {"nsum", "symsum", "series"},
	"root(EXPRESSION for x in real(a, b))":     {"fzero", "fsolve", "brentq", "bisect", "find_zero", "findroot", "root_scalar", "roots"},
	"min(EXPRESSION for x in DOMAIN)":          {"inf", "minimize", "minimise", "minimize_scalar", "fminbnd", "fminsearch", "fminunc", "fmincon", "optimize"},
	"max(EXPRESSION for x in DOMAIN)":          {"sup", "maximize", "maximise"},
})

// foreignSources does the same for laws and domains, in lower case.
var foreignSources = byForeignName(map[string][]string{
	"normal(mean, sd)": {"n", "gaussian", "norm", "randn"}, "uniform(a, b)": {"u", "unif", "rand"}, "exponential(rate)": {"exp", "expon"},
	"chisq(df)": {"chi2", "chisquare"}, "student(df)": {"t", "tdist", "standard_t"}, "lognormal(mu, sigma)": {"lognorm"}, "binomial(n, p)": {"binom", "bin"},
	"geometric(p)": {"geom"}, "categorical(p)": {"choice"}, "mvnormal(mean, covariance)": {"multivariate_normal", "mvn", "mvnrnd"}, "haar": {"ortho_group"},
	"marchenko_pastur(psi)": {"mp"}, "real": {"r"}, "pd(n)": {"spd"}, "symmetric(n)": {"sym"}, "a..b": {"int", "integer", "range"}, "subsets(n, k)": {"combinations"},
})

func byForeignName(byOurs map[string][]string) map[string]string {
	ours := map[string]string{}
	for local, names := range byOurs {
		for _, name := range names {
			ours[name] = local
		}
	}
	return ours
}
