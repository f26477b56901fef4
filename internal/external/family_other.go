//go:build !unix

package external

import "os/exec"

func shell(command string) *exec.Cmd { return exec.Command("cmd", "/C", command) }

// startWithFamily can kill only the process itself. Those that it started see their input end.
func startWithFamily(process *exec.Cmd) (kill func(), err error) {
	return func() { _ = process.Process.Kill() }, process.Start()
}
