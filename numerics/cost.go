package numerics

import "github.com/lemmacheck/lemmacheck/internal/price"

// GramCost is price.Gram.
func GramCost(n int) float64 { return price.Gram(n) }

// ProductCost is price.Product.
func ProductCost(n int) float64 { return price.Product(n) }
