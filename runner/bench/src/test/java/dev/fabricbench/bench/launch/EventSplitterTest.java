package dev.fabricbench.bench.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventSplitterTest {
    private static final String OUTPUT = "plain \036 \036ab\036abc\n\377";
    private static final byte[] STREAM =
            (OUTPUT + "\036abcd exit 1.0.0 0\n\036abcd line 1.1.0 \036abcd x\n" + OUTPUT).getBytes(ISO_8859_1);

    @Test
    void findsTheSameEventsWhereverTheStreamIsCut() {
        for (int first = 0; first <= STREAM.length; first++) {
            for (int second = first; second <= STREAM.length; second++) {
                List<String> events = new ArrayList<>();
                StringBuilder output = new StringBuilder();
                EventSplitter splitter = new EventSplitter("abcd", events::add, output::append);

                splitter.feed(Arrays.copyOfRange(STREAM, 0, first));
                splitter.feed(Arrays.copyOfRange(STREAM, first, second));
                splitter.feed(Arrays.copyOfRange(STREAM, second, STREAM.length));

                assertThat(events).containsExactly("exit 1.0.0 0", "line 1.1.0 \036abcd x");
                assertThat(output).hasToString(OUTPUT + OUTPUT);
            }
        }
    }
}
