"""Prints the true values in distuv_test.go, from closed forms and integrals in mpmath at 40 digits."""

from mpmath import betainc, exp, findroot, gamma, gammainc, inf, log, mp, mpf, ncdf, npdf, nstr, quad, sqrt

mp.dps = 40


def f_survival(x, a, b):
    return betainc(mpf(b) / 2, mpf(a) / 2, 0, b / (b + a * mpf(x)), regularized=True)


def over_denominator(g, nu):
    """Returns E g(s), for s² = χ²(ν)/ν."""
    half = mpf(nu) / 2
    density = lambda s: 2 * half**half / gamma(half) * s ** (nu - 1) * exp(-half * s * s)
    return quad(lambda s: g(s) * density(s), [0, *(mpf(2) ** k for k in range(-26, 5)), inf])


def t_density(x, nu, mu):
    return over_denominator(lambda s: s * npdf(x * s - mu), nu)


def t_cdf(x, nu, mu):
    return over_denominator(lambda s: ncdf(max(x * s - mu, -1000)), nu)


for name, value in {
    "logistic/LogProb": log(mpf(1) / 8),
    "chi/Quantile": sqrt(2 * exp(findroot(lambda v: log(gammainc(0.25, 0, exp(v), regularized=True) * 10**4), -37))),
    "f/Quantile": exp(findroot(lambda v: log(f_survival(exp(v), 19, 1) / (1 - mpf(0.999999))), 27)),
    "f/Survival": f_survival(200, 1, 43),
    "binomial/Survival": mpf(0.001) ** 6,
    "gumbel/Survival": 1 - exp(-exp(-40)),
    "logistic/Survival": 1 / (1 + exp(40)),
    "log-normal/Survival": ncdf(-2 * log(100)),
    "normal/Survival": ncdf(-10),
    "poisson/Survival": gammainc(21, 0, 1, regularized=True),
    "triangle/Survival": 2 * (1 - mpf(0.9999999)) ** 2,
    "noncentral-t/Prob": t_density(22, 2, -5),
    "noncentral-t/LogProb": log(t_density(6, 5, -4)),
    "noncentral-t/CDF": t_cdf(-27, 14, 0),
    "noncentral-t/Quantile": -exp(findroot(lambda v: log(t_cdf(-exp(v), 1, -1) * 10**6), 13.7)),
}.items():
    print(name, nstr(value, 12))
