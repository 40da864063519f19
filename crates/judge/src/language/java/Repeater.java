package firenet;

import java.io.*;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * Gives a program many inputs in one JVM. Its classes are loaded afresh for each, so no static
 * field outlives an input. The arguments are its class path and its main class.
 *
 * <p>Each input on standard input ends with a NUL, and so does each output. It stops at the first
 * input on which the program throws, exits, prints a NUL, or leaves a daemon thread running.
 */
public class Repeater {
    public static void main(String[] arguments) throws Exception {
        PrintStream outputs = System.out;
        URL[] classPath = {new File(arguments[0]).toURI().toURL()};
        for (byte[] input : inputs()) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
            System.setOut(new PrintStream(output));
            try (URLClassLoader loader = new URLClassLoader(classPath)) {
                Method main = loader.loadClass(arguments[1]).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            }
            awaitOtherThreads();
            if (Thread.activeCount() > 1 || output.toString().contains("\0")) {
                Runtime.getRuntime().halt(1);
            }
            output.writeTo(outputs);
            outputs.write(0);
            outputs.flush();
        }
    }

    private static void awaitOtherThreads() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread != Thread.currentThread() && !thread.isDaemon()) {
                thread.join();
            }
        }
    }

    private static List<byte[]> inputs() throws IOException {
        List<byte[]> inputs = new ArrayList<>();
        ByteArrayOutputStream input = new ByteArrayOutputStream();
        for (int next = System.in.read(); next >= 0; next = System.in.read()) {
            if (next == 0) {
                inputs.add(input.toByteArray());
                input.reset();
            } else {
                input.write(next);
            }
        }
        return inputs;
    }
}
