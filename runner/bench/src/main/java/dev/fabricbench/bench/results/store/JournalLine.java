package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.fabricbench.bench.results.Launch;
import java.io.IOException;
import java.io.OutputStream;

/** A launch as one line of the journal. */
final class JournalLine {
    private static final ObjectReader READER =
            Json.MAPPER.readerFor(Launch.class).with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final ObjectWriter WRITER = Json.MAPPER.writer().without(SerializationFeature.INDENT_OUTPUT);

    private JournalLine() {}

    /** Made only for a large sweep. */
    private static final class Brief {
        private static final ObjectWriter WRITER = Json.MAPPER
                .copy()
                .setDefaultPropertyInclusion(JsonInclude.Include.NON_EMPTY)
                .writer()
                .without(SerializationFeature.INDENT_OUTPUT);
    }

    /** A brief line leaves out the fields that are null or empty. */
    static void write(Launch launch, boolean brief, OutputStream stream) throws IOException {
        stream.write((brief ? Brief.WRITER : WRITER).writeValueAsBytes(launch));
        stream.write('\n');
    }

    static Launch read(byte[] bytes, int start, int end) throws IOException {
        return MissingFields.refuse(READER.readValue(bytes, start, end - start));
    }

    /**
     * Whether a crash can have left it so: cut short, or filled up with zeros. Anything else that is no launch, such as a
     * whole journal whose line ends were changed, must be refused, or a resume would write over it.
     */
    static boolean isTorn(byte[] bytes, int start, int end) {
        try (JsonParser json = Json.MAPPER.createParser(bytes, start, end - start)) {
            boolean begins = json.nextToken() != null && json.currentToken().isStructStart();
            json.skipChildren();
            return !begins || bytes[end - 1] == 0;
        } catch (IOException cutShort) {
            return true;
        }
    }
}
