package dev.fabricbench.bench.report.html;

import static dev.fabricbench.bench.report.markup.Element.tag;

import dev.fabricbench.bench.report.content.MatrixPanel;
import dev.fabricbench.bench.report.content.StepSection;
import dev.fabricbench.bench.report.markup.Element;
import java.util.List;
import java.util.stream.Stream;

/** The rankings and the scaling curves of a step's matrix. */
final class MatrixHtml {
    private MatrixHtml() {}

    static Stream<Element> of(StepSection section) {
        List<Element> panels =
                MatrixPanel.of(section).stream().map(MatrixHtml::panel).toList();
        return panels.isEmpty() ? Stream.empty() : Stream.concat(panels.stream(), Stream.of(tag("h3", "All figures")));
    }

    private static Element panel(MatrixPanel panel) {
        Element element = tag("div").add(tag("h3", panel.title()));
        if (!panel.curves().isEmpty()) {
            element.add(tag("div")
                    .styled("charts")
                    .add(panel.curves().stream().map(curve -> new ScalingChart(curve).element())));
        }
        element.add(HtmlBlocks.table(panel.table())).add(panel.notes().stream().map(note -> tag("p", note)));
        return panel.settings().isEmpty() ? element : element.add(tag("pre", String.join("\n", panel.settings())));
    }
}
