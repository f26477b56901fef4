package tree

// Package builtin has one descriptor for each function, fold, domain and law. Only those that the compiler builds or
// recognises have a name here. The others are numbered after them.
type (
	Function int
	Fold     int
	Domain   int
	Law      int
)

// The functions that the compiler knows by name.
const (
	NoFunction Function = iota

	Add
	Subtract
	Multiply
	Divide
	Power
	Lesser  // of two numbers
	Greater // likewise
	Order   // the sign of a comparison
	Where   // the second number where the first is not zero, and otherwise zero

	Abs
	Sqrt
	Exp
	Log
	Possible    // a mass that is divided by, or nothing if it is zero or infinite
	NotNegative // a density, or nothing if it is negative
	XLogY
	Sign
	Factorial
	Pi

	Sum // of all entries, as are the next four
	Least
	Greatest
	SumOfSquares
	Frobenius

	LogSumExp
	Softmax
	Sort
	Quantile // of sorted entries
	Rows     // those that a list of indices picks

	Identity
	Transpose
	Product
	Kronecker
	MatrixPower
	Inverse
	PseudoInverse
	Divisor // by which a backslash multiplies
	Trace
	Determinant
	LogDeterminant
	Sqrtm
	Expm
	Logm
	Diagonal       // of a matrix
	DiagonalMatrix // of a vector
	Cholesky
	Rank
	Eigenvalues
	Eigenvectors
	SingularValues
	OperatorNorm
	LeastForm // the least xᵀ(B − A)x over unit vectors
	Gegenbauer

	MemberValue // of a function of a class, whose table is the first argument, as for the next four
	MemberGradient
	MemberExtremum
	KernelValue
	OfSpectrum // the covariance of an order

	NamedFunctions
)

// The folds that the compiler knows by name.
const (
	NoFold Fold = iota
	List        // [… for …]
	NamedFolds
)

// The domains that the compiler knows by name.
const (
	NoDomain Domain = iota
	Range           // a..b
	Set             // {a, b, c}
	Onward          // a..inf, of a loop
	Real
	Positive
	Spectra // of a covariance whose order grows
	NamedDomains
)

// The laws that the compiler knows by name.
const (
	NoLaw     Law = iota
	Density       // its one argument is the Integral of what it is in proportion to
	MemberLaw     // its one argument is the table of a member of a class
	NamedLaws
)
