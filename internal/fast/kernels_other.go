//go:build !amd64

package fast

func supported() []*kernelSet { return nil }
