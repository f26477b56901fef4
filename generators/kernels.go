package generators

import (
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// The families of kernels, as values of the input "kernel".
const (
	exponential = "exponential"
	gaussian    = "gaussian"
	polynomial  = "polynomial"
	taylor      = "taylor"
	relu        = "relu"
	gegenbauer  = "gegenbauer"
)

// Kernel draws a positive semidefinite kernel whose limits μ_0, …, μ_level and μ_{>level} are positive.
// The input "kernel" names its family.
func Kernel(c *oracles.Case, level int) numerics.Kernel {
	return kernelOf(c, c.Choice("kernel", exponential, gaussian, polynomial, taylor, relu, gegenbauer), level)
}

// FixedKernel is [Kernel] for one function h that does not depend on d. It is smooth on (−1, 1), and its
// MuLimit lists its Taylor coefficients.
func FixedKernel(c *oracles.Case, level int) numerics.Kernel {
	return kernelOf(c, c.Choice("kernel", exponential, gaussian, polynomial, taylor, relu), level)
}

// FiniteKernel is [Kernel] for a polynomial of degree level + 2.
func FiniteKernel(c *oracles.Case, level int) numerics.Kernel {
	return kernelOf(c, c.Choice("kernel", gegenbauer, taylor, polynomial), level)
}

func kernelOf(c *oracles.Case, family string, level int) numerics.Kernel {
	switch family {
	case exponential:
		return numerics.ExponentialKernel(c.Real("rate", 1, 2.5))
	case gaussian:
		return numerics.GaussianKernel(c.Real("rate", 1, 2.5))
	case polynomial:
		return numerics.PolynomialKernel(c.Real("offset", 0.5, 2), level+2)
	case relu:
		return numerics.ReLUTangentKernel(c.Real("bias", 0.3, 1))
	}
	coefficients := append(c.Reals("low", level+1, 0.5, 2), c.Reals("high", 2, 0.05, 1)...)
	if family == taylor {
		return numerics.TaylorKernel(coefficients...)
	}
	return numerics.GegenbauerKernel(coefficients...)
}

// TaylorPolynomial draws a kernel of exactly that degree from its positive Taylor coefficients "h".
// Quadrature is exact for it.
func TaylorPolynomial(c *oracles.Case, degree int) numerics.Kernel {
	return numerics.TaylorKernel(c.Reals("h", degree+1, 0.01, 4)...)
}
