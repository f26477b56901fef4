package numerics

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
)

func TestPowersOfAPositiveDefiniteMatrixAddTheirExponents(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 8; n++ {
		x := SphereDesign(rng, n, 3)
		a := Plus(Product(x, x.T()), Scaled(0.5, Eye(n)))
		root := PowerPD(a, 0.5)
		for name, residual := range map[string]*mat.Dense{
			"A^½·A^½ − A":        Minus(Product(root, root), a),
			"A^½·A⁻¹·A^½ − I":    Minus(Product(root, PowerPD(a, -1), root), Eye(n)),
			"Symmetrised(A) − A": Minus(Symmetrised(a), Product(a)),
		} {
			if norm := OperatorNorm(residual); norm > 1e-12 {
				t.Errorf("n = %d: ‖%s‖ = %g", n, name, norm)
			}
		}
	}
}
