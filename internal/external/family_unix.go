//go:build unix

package external

import (
	"os/exec"
	"sync"
	"syscall"
)

func shell(command string) *exec.Cmd { return exec.Command("/bin/sh", "-c", command) }

// startWithFamily starts a process in a group of its own, which Ctrl-C does not reach. The group's leader kills it when
// a pipe from this process closes, so nothing outlives us, however we end.
func startWithFamily(process *exec.Cmd) (kill func(), err error) {
	leader := shell("read line; kill -s KILL 0")
	leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := leader.StdinPipe(); err != nil {
		return nil, err
	}
	if err := leader.Start(); err != nil {
		return nil, err
	}
	kill = sync.OnceFunc(func() {
		_ = syscall.Kill(-leader.Process.Pid, syscall.SIGKILL) // they may all be gone
		if process.Process != nil {
			_ = process.Process.Kill() // it may have left the group
		}
		_ = leader.Wait() // it was killed
	})
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: leader.Process.Pid}
	if err := process.Start(); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}
