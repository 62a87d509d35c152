package report

import "example.com/shop/tax"

func Line() int { return tax.Of(1) }
