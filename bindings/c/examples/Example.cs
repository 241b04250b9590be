// mcs Example.cs && mono Example.exe
using System;
using System.Runtime.InteropServices;

static class Example {
    [DllImport("quatre")] static extern IntPtr quatre_new();
    [DllImport("quatre")] static extern void quatre_free(IntPtr engine);
    [DllImport("quatre")] static extern int quatre_position(IntPtr engine, string position);
    [DllImport("quatre")] static extern int quatre_move(IntPtr engine, int level, int milliseconds);
    // The engine owns this string, so it is returned as a pointer, which the runtime will not free.
    [DllImport("quatre")] static extern IntPtr quatre_error(IntPtr engine);

    static void Main() {
        IntPtr engine = quatre_new();
        if (quatre_position(engine, "4455") < 0) throw new ArgumentException(Marshal.PtrToStringUTF8(quatre_error(engine)));
        Console.WriteLine("column " + (quatre_move(engine, 10, 1000) + 1));
        quatre_free(engine);
    }
}
