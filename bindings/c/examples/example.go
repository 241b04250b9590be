// go run example.go
package main

// #cgo pkg-config: quatre
// #include <quatre.h>
// #include <stdlib.h>
import "C"

import (
	"fmt"
	"log"
	"unsafe"
)

func main() {
	engine, position := C.quatre_new(), C.CString("4455")
	defer C.quatre_free(engine)
	defer C.free(unsafe.Pointer(position))
	if C.quatre_position(engine, position) < 0 {
		log.Fatal(C.GoString(C.quatre_error(engine)))
	}
	fmt.Println("column", C.quatre_move(engine, 10, 1000)+1)
}
