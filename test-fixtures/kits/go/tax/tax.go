package tax

var Rate = lookUp()

func lookUp() int { return 2 }

func Of(price int) int { return price * Rate }

func Refresh() {
	Rate = lookUp()
}

func Never() {}
