package dev.fabricbench.bench.report.markup;

import java.math.BigDecimal;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** An element under construction. Attributes and text are escaped as they are added. */
public final class Element {
    private final String name;
    private final StringBuilder attributes = new StringBuilder();
    private final StringBuilder content = new StringBuilder();

    private Element(String name) {
        this.name = name;
    }

    public static Element tag(String name) {
        return new Element(name);
    }

    public static Element tag(String name, String text) {
        return new Element(name).text(text);
    }

    public Element with(String attribute, String value) {
        attributes
                .append(' ')
                .append(attribute)
                .append("=\"")
                .append(StringEscapeUtils.escapeXml10(value))
                .append('"');
        return this;
    }

    /** A coordinate or a count, to two decimals. */
    public Element with(String attribute, double value) {
        return with(attribute, number(value));
    }

    public Element styled(String classes) {
        return with("class", classes);
    }

    /** Characters that XML cannot hold are left out. */
    public Element text(String text) {
        content.append(StringEscapeUtils.escapeXml10(text));
        return this;
    }

    /** Content of our own that must not be escaped, such as the style sheet. */
    public Element verbatim(String markup) {
        content.append(markup);
        return this;
    }

    public Element add(Element... children) {
        return add(Stream.of(children));
    }

    public Element add(Stream<Element> children) {
        children.forEachOrdered(child -> content.append(child).append('\n'));
        return this;
    }

    public static String number(double value) {
        return BigDecimal.valueOf(Math.round(100 * value), 2)
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public String toString() {
        return "<" + name + attributes + (name.equals("meta") ? "/>" : ">" + content + "</" + name + ">");
    }
}
