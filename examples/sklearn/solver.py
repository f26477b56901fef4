from numpy.polynomial.polynomial import polyval
from sklearn.kernel_ridge import KernelRidge


def kernel_ridge(X, Y, h, lam):
    K = polyval(X @ X.T / X.shape[1], h)
    return KernelRidge(alpha=lam, kernel="precomputed").fit(K, Y).dual_coef_
