package command

import (
	"io"
	"os"

	"github.com/lemmacheck/lemmacheck/licenses"
)

type licensesCommand struct{}

func (licensesCommand) Run() error {
	_, err := io.WriteString(os.Stdout, licenses.Notices)
	return err
}
