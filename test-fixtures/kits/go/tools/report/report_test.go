package report_test

import (
	"fmt"

	"example.com/tools/report"
)

func ExampleLine() {
	fmt.Println(report.Line())
	// Output: 2
}
