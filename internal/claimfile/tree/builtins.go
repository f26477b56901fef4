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
	Factorial
	Pi

	Sum // of all entries, as are the next four
	Least
	Greatest
	SumOfSquares
	Frobenius

	Sort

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
	Eigenvalues
	SingularValues
	OperatorNorm
	LeastForm // the least xᵀ(B − A)x over unit vectors
	Gegenbauer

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
	NamedDomains
)

// The laws that the compiler knows by name.
const (
	NoLaw Law = iota
	NamedLaws
)
