// java --enable-native-access=ALL-UNNAMED Example.java, with Java 22 or later
import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.*;
import java.lang.invoke.MethodHandle;

public class Example {
    static final SymbolLookup LIBRARY = SymbolLookup.libraryLookup(System.mapLibraryName("quatre"), Arena.global());

    static MethodHandle function(String name, FunctionDescriptor types) {
        return Linker.nativeLinker().downcallHandle(LIBRARY.find(name).orElseThrow(), types);
    }

    public static void main(String[] arguments) throws Throwable {
        var engine = (MemorySegment) function("quatre_new", FunctionDescriptor.of(ADDRESS)).invoke();
        var ask = function("quatre_ask", FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, ADDRESS));
        try (var arena = Arena.ofConfined()) {
            var answer = (MemorySegment) ask.invoke(engine, arena.allocateFrom("solve"), arena.allocateFrom("{\"pos\": \"44\"}"));
            if (answer.equals(MemorySegment.NULL)) throw new IllegalArgumentException("the request was refused");
            System.out.println(answer.reinterpret(Long.MAX_VALUE).getString(0));
        } finally {
            function("quatre_free", FunctionDescriptor.ofVoid(ADDRESS)).invoke(engine);
        }
    }
}
