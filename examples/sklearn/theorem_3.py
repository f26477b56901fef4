from sklearn.kernel_ridge import KernelRidge


def predict(X, y, Z, lam):
    model = KernelRidge(alpha=lam, kernel="poly", degree=2, gamma=1 / X.shape[1], coef0=1)
    return model.fit(X, y).predict(Z)
