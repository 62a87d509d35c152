package cart

import (
	"os"
	"os/exec"
	"testing"

	"example.com/shop/tax"
)

func TestCart(t *testing.T) {
	var c Cart
	t.Run("adds", func(t *testing.T) { c.Add(1) })
	t.Run("totals", func(t *testing.T) { c.Total() })
}

func TestCartFails(t *testing.T) {
	Empty()
	t.Fatal("as planned")
}

func TestRefresh(t *testing.T) { tax.Refresh() }

func TestSkips(t *testing.T) { t.Skip() }

func TestChild(t *testing.T) {
	if os.Getenv("CHILD") != "" {
		inChild()
		os.Exit(3)
	}
	child := exec.Command(os.Args[0], "-test.run=^TestChild$")
	child.Env = append(os.Environ(), "CHILD=1")
	if child.Run() == nil {
		t.Fatal("the child went on")
	}
}
