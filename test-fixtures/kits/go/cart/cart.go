package cart

import "example.com/shop/tax"

type Cart struct{ prices []int }

func (c *Cart) Add(price int) { c.prices = append(c.prices, price) }

func (c *Cart) Total() (sum int) {
	for _, price := range c.prices {
		sum += tax.Of(price)
	}
	return
}

func Empty() {}

func inChild() {}
