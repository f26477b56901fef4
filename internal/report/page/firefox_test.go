package page

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// The profile keeps Firefox off the network, and has it pick a free port for Marionette, its protocol for automation.
const firefoxProfile = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// A firefox is a session in that browser.
type firefox struct {
	connection net.Conn
	replies    *bufio.Reader
}

func startFirefox(t *testing.T) firefox {
	t.Helper()
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("no firefox-esr on PATH: install it to test the page in Firefox")
	}
	profile := filepath.Dir(save(t, "user.js", firefoxProfile))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	browser := exec.CommandContext(ctx, program, "--headless", "--marionette", "--offline", "--no-remote", "--profile", profile, "--window-size=1280,800")
	browser.Env = append(os.Environ(), "HOME="+profile)
	if err := browser.Start(); err != nil {
		t.Fatal(err)
	}
	var f firefox
	t.Cleanup(func() {
		if f.connection == nil || f.call("Marionette:Quit", struct{}{}, nil) != nil {
			stop()
		}
		_ = browser.Wait() // the test has its answers, however the browser ends
		stop()
	})
	for f.connection == nil {
		if ctx.Err() != nil {
			t.Fatal("Firefox opened no port")
		}
		time.Sleep(100 * time.Millisecond)
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 {
			if f.connection, err = new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+strings.TrimSpace(string(port))); err != nil {
				t.Fatal(err)
			}
		}
	}
	f.replies = bufio.NewReader(f.connection)
	if _, err := f.read(); err != nil { // its greeting
		t.Fatal(err)
	}
	if err := f.call("WebDriver:NewSession", struct{}{}, nil); err != nil {
		t.Fatal(err)
	}
	return f
}

// read returns one message, which follows its length and a colon.
func (f firefox) read() ([]byte, error) {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return nil, err
	}
	message := make([]byte, length)
	_, err := io.ReadFull(f.replies, message)
	return message, err
}

// call sends a command. Its answer is [1, id, error, {"value": …}].
func (f firefox) call(command string, parameters any, value *[]string) error {
	request, err := json.Marshal([]any{0, 1, command, parameters})
	if err == nil {
		_, err = fmt.Fprintf(f.connection, "%d:%s", len(request), request)
	}
	if err != nil {
		return err
	}
	message, err := f.read()
	var reply [4]json.RawMessage
	switch err = errors.Join(err, json.Unmarshal(message, &reply)); {
	case err != nil:
		return err
	case string(reply[2]) != "null":
		return fmt.Errorf("%s: %.300s", command, reply[2])
	case value == nil:
		return nil
	}
	return json.Unmarshal(reply[3], &struct{ Value *[]string }{value})
}

func (f firefox) evaluate(expression string) (texts []string, err error) {
	err = f.call("WebDriver:ExecuteScript", map[string]string{"script": "return " + expression}, &texts)
	return texts, err
}

func TestMathematicsAndLinksInFirefox(t *testing.T) {
	f := startFirefox(t)
	visit := func(page string) {
		if err := f.call("WebDriver:Navigate", map[string]string{"url": "file://" + save(t, "report.html", page)}, nil); err != nil {
			t.Fatal(err)
		}
	}
	visit(paperPage(t))
	checkMathematics(t, f)
	checkLinks(t, f)
	visit(cataloguePage(t))
	checkSearch(t, f)
	checkHistory(t, f)
}
