from sklearn.linear_model import Ridge


def ridge(X, y, lam):
    return Ridge(alpha=lam, fit_intercept=False).fit(X, y).coef_
