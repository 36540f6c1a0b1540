package dev.fabricbench.bench.results.store;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;

/** Lays run.json out with a line for each field and for each entry of its lists, which keeps a large one small. */
final class RecordPerLine extends MinimalPrettyPrinter {
    private static final int DEEPEST = 2;

    @Override
    public void beforeObjectEntries(JsonGenerator json) throws IOException {
        newLine(json, 0);
    }

    @Override
    public void writeObjectEntrySeparator(JsonGenerator json) throws IOException {
        super.writeObjectEntrySeparator(json);
        newLine(json, 0);
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator json) throws IOException {
        json.writeRaw(depth(json) <= DEEPEST ? ": " : ":");
    }

    @Override
    public void writeEndObject(JsonGenerator json, int entries) throws IOException {
        if (entries > 0) {
            newLine(json, 1);
        }
        super.writeEndObject(json, entries);
    }

    @Override
    public void beforeArrayValues(JsonGenerator json) throws IOException {
        newLine(json, 0);
    }

    @Override
    public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
        super.writeArrayValueSeparator(json);
        newLine(json, 0);
    }

    @Override
    public void writeEndArray(JsonGenerator json, int values) throws IOException {
        if (values > 0) {
            newLine(json, 1);
        }
        super.writeEndArray(json, values);
    }

    private static void newLine(JsonGenerator json, int outdent) throws IOException {
        if (depth(json) <= DEEPEST) {
            json.writeRaw("\n" + "  ".repeat(depth(json) - outdent));
        }
    }

    private static int depth(JsonGenerator json) {
        return json.getOutputContext().getNestingDepth();
    }
}
