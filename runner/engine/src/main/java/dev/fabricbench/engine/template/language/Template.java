package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Texts;
import dev.fabricbench.engine.yaml.PythonLiteral;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A parsed template. It never changes, and serves all threads. */
public final class Template {
    private static final String HEADER = "#jinja2:";

    private final Body body;
    private final Map<String, Body> blocks;
    private final List<PluginReference> references;
    private final int finalNewlines;
    private final String newline;

    Template(Body body, Map<String, Body> blocks, List<PluginReference> references, int finalNewlines, String newline) {
        this.body = body;
        this.blocks = blocks;
        this.references = references;
        this.finalNewlines = finalNewlines;
        this.newline = newline;
    }

    static Template parse(Source whole) {
        boolean hasHeader = whole.text().startsWith(HEADER);
        Source source = hasHeader ? applyHeader(whole) : whole;
        return new StatementParser(Lexer.template(source, hasHeader ? 2 : 1))
                .template(countFinalNewlines(whole.text()), whole.syntax().newline());
    }

    /** Parses an expression without braces, as a template that writes its value. */
    static Template parseExpression(String text) {
        Tokens tokens = Lexer.expression(Source.inline(text));
        ExpressionParser parser = new ExpressionParser(tokens);
        Statement write = new Statement.Write(parser.expression());
        tokens.expect(Token.Kind.END, "the end of the expression");
        return new Template(new Body(List.of(new Body.Placed(write, null))), Map.of(), parser.references(), 0, "");
    }

    public List<PluginReference> references() {
        return references;
    }

    /** Gives the name of the variable, if the whole template is {@code {{ name }}}. */
    public Optional<String> soleVariable() {
        return body.statements().size() == 1
                        && body.statements().get(0).statement() instanceof Statement.Write write
                        && write.value() instanceof Expression.Name variable
                ? Optional.of(variable.name())
                : Optional.empty();
    }

    Body body() {
        return body;
    }

    Map<String, Body> blocks() {
        return blocks;
    }

    /** Gives the template's value. Jinja drops a final line break, and Ansible puts it back. */
    @Nullable
    Object render(Frame frame) {
        RenderBuffer out = new RenderBuffer();
        frame.inheritance().execute(this, frame, out);
        Object value = out.value();
        return finalNewlines > 0 && value instanceof String text
                ? text + newline.repeat(Math.max(0, finalNewlines - countFinalNewlines(text)))
                : value;
    }

    void execute(Frame frame, RenderBuffer out) {
        try (Evaluation.Level level = frame.context().evaluation().enter("an included template")) {
            frame.inheritance().execute(this, frame, out);
        }
    }

    private static int countFinalNewlines(String text) {
        return text.length() - Texts.stripEnd(text, "\n").length();
    }

    private static Source applyHeader(Source source) {
        int end = source.text().indexOf('\n');
        if (end < 0) {
            throw source.error(1, "the " + HEADER + " header needs a line of its own");
        }
        Map<String, @Nullable Object> options = new LinkedHashMap<>();
        for (String option : Texts.split(source.text().substring(HEADER.length(), end), ",", -1)) {
            List<String> parts = Texts.split(option, ":", 1);
            if (parts.size() != 2) {
                throw source.error(1, "write each option of the " + HEADER + " header as name: value");
            }
            options.put(
                    parts.get(0).strip(), PythonLiteral.parseOrKeep(parts.get(1).strip()));
        }
        try {
            return new Source(
                    source.text().substring(end + 1),
                    source.syntax().with(options),
                    source.file(),
                    source.rawStrings());
        } catch (TemplateException e) {
            throw source.error(1, e.getMessage());
        }
    }
}
