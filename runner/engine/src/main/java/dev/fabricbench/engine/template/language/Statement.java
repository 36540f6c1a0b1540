package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.python.Python;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed tag, or a piece of output. */
sealed interface Statement {
    void execute(Frame frame, RenderBuffer out);

    record Write(Expression value) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            if (!out.isClosed()) {
                out.write(value.evaluate(frame));
            }
        }
    }

    record If(Expression test, Body whenTrue, Body whenFalse) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            (Python.isTrue(test.evaluate(frame)) ? whenTrue : whenFalse).execute(frame, out);
        }
    }

    record For(
            AssignmentTarget target,
            Expression items,
            @Nullable Expression test,
            boolean recursive,
            Body body,
            Body whenEmpty)
            implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            new ForLoop(this, frame, items.evaluate(frame), 0).run(out);
        }
    }

    record Assign(AssignmentTarget target, Expression value) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            target.assign(frame, value.evaluate(frame));
        }
    }

    record With(List<Assign> assignments, Body body) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            Frame inner = frame.inner();
            for (Assign assignment : assignments) {
                assignment.target().assign(inner, assignment.value().evaluate(frame));
            }
            body.execute(inner, out);
        }
    }

    record Define(Macro.Definition macro) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            frame.set(macro.name(), new Macro(macro, frame));
        }
    }

    record CallBlock(Expression.Invoke call, Macro.Definition caller) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            CallArguments arguments = call.arguments().evaluate(frame, false);
            arguments.named().put("caller", new Macro(caller, frame));
            out.write(Invocable.invoke(call.callee().evaluate(frame), arguments, frame.context()));
        }
    }

    record Include(Expression names, boolean ignoreMissing, boolean withContext) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            Object wanted = names.evaluate(frame);
            Template template = ignoreMissing
                    ? frame.includes().find(wanted)
                    : frame.includes().require(wanted);
            if (template != null && !out.isClosed()) {
                template.execute(frame.forOtherFile(withContext), out);
            }
        }
    }

    /**
     * An {@code import} or {@code from ... import}.
     *
     * @param members the name in the other file for each local name; an empty one stands for the whole file
     */
    record Import(Expression file, Map<String, String> members, boolean withContext) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            Frame other = frame.forOtherFile(withContext);
            frame.includes().require(file.evaluate(frame)).execute(other, new RenderBuffer());
            Namespace module = other.exports();
            for (Map.Entry<String, String> member : members.entrySet()) {
                frame.set(member.getKey(), member.getValue().isEmpty() ? module : module.attribute(member.getValue()));
            }
        }
    }

    record Extends(Expression file) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            frame.inheritance().extend(frame.includes().require(file.evaluate(frame)));
            out.close();
        }
    }

    record Block(String name, boolean scoped) implements Statement {
        @Override
        public void execute(Frame frame, RenderBuffer out) {
            if (!out.isClosed()) {
                frame.inheritance().executeBlock(name, 0, scoped ? frame : frame.top(), out);
            }
        }
    }
}
