//go:build !amd64 && !arm64

package fast

func supported() []*kernelSet { return nil }
