package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Marker;
import dev.fabricbench.engine.template.python.Python;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A running {@code for}, which is also the value of {@code loop} inside it. */
final class ForLoop implements Invocable {
    private final Statement.For statement;
    private final Frame outer;
    private final int depth;
    private final List<@Nullable Object> candidates;
    private final List<@Nullable Object> accepted = new ArrayList<>();
    private int tested;
    private int index;
    private @Nullable List<@Nullable Object> lastChanged;

    ForLoop(Statement.For statement, Frame outer, @Nullable Object items, int depth) {
        this.statement = statement;
        this.outer = outer;
        this.candidates = Containers.iterate(items);
        this.depth = depth;
    }

    void run(RenderBuffer out) {
        for (; has(index); index++) {
            outer.context().evaluation().countIteration();
            Frame frame = frameFor(accepted.get(index));
            frame.set("loop", this);
            statement.body().execute(frame, out);
        }
        if (accepted.isEmpty()) {
            statement.whenEmpty().execute(outer.inner(), out);
        }
    }

    /** Tests items only as far as they are needed, since the loop's body may change what the test reads. */
    private boolean has(int wanted) {
        Expression test = statement.test();
        while (accepted.size() <= wanted && tested < candidates.size()) {
            Object item = candidates.get(tested++);
            if (test == null || Python.isTrue(test.evaluate(frameFor(item)))) {
                accepted.add(item);
            }
        }
        return wanted < accepted.size();
    }

    private Frame frameFor(@Nullable Object item) {
        Frame frame = outer.inner();
        statement.target().assign(frame, item);
        return frame;
    }

    private long length() {
        has(candidates.size());
        return accepted.size();
    }

    @Override
    public String typeName() {
        return "LoopContext";
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "index" -> index + 1L;
            case "index0" -> (long) index;
            case "revindex" -> length() - index;
            case "revindex0" -> length() - index - 1;
            case "first" -> index == 0;
            case "last" -> !has(index + 1);
            case "length" -> length();
            case "depth" -> depth + 1L;
            case "depth0" -> (long) depth;
            case "previtem" -> index > 0 ? accepted.get(index - 1) : Marker.undefined("there is no previous item");
            case "nextitem" -> has(index + 1) ? accepted.get(index + 1) : Marker.undefined("there is no next item");
            case "cycle" -> (Invocable) (arguments, context) -> cycle(arguments.positional());
            case "changed" -> (Invocable) (arguments, context) -> changed(arguments.positional());
            default -> Marker.missing(this, name);
        };
    }

    private @Nullable Object cycle(List<@Nullable Object> values) {
        if (values.isEmpty()) {
            throw new TemplateException("loop.cycle needs values");
        }
        return values.get(index % values.size());
    }

    private boolean changed(List<@Nullable Object> values) {
        boolean changed = !Python.equal(lastChanged, values);
        lastChanged = values;
        return changed;
    }

    @Override
    public @Nullable Object call(CallArguments arguments, Context context) {
        if (!statement.recursive() || arguments.positional().size() != 1) {
            throw new TemplateException("loop(items) needs one argument, and a 'for' that is marked 'recursive'");
        }
        RenderBuffer out = new RenderBuffer();
        try (Evaluation.Level level = context.evaluation().enter("a recursive loop")) {
            new ForLoop(statement, outer, arguments.positional().get(0), depth + 1).run(out);
        }
        return out.value();
    }
}
