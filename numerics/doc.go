// Package numerics is the mathematics that claims are stated in: orthogonal polynomials and
// harmonics on the sphere and the hypercube, inner-product kernels and their matrices, the
// Marchenko–Pastur law, ridge regression and interpolation.
//
// Functions of a pair of points take the cosine t = ⟨x,y⟩/d. A polynomial in t is a slice of
// monomial coefficients, lowest degree first; a series Σ c_k·Q_k is a slice indexed by degree.
package numerics
