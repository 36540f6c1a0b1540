package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Containers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code set}, {@code for} and {@code with} assign to. */
sealed interface AssignmentTarget {
    void assign(Frame frame, @Nullable Object value);

    record Local(String name) implements AssignmentTarget {
        @Override
        public void assign(Frame frame, @Nullable Object value) {
            frame.set(name, value);
        }
    }

    record Unpacking(List<AssignmentTarget> parts) implements AssignmentTarget {
        @Override
        public void assign(Frame frame, @Nullable Object value) {
            List<@Nullable Object> values = Containers.unpack(value, parts.size());
            for (int i = 0; i < parts.size(); i++) {
                parts.get(i).assign(frame, values.get(i));
            }
        }
    }

    record Member(String namespace, String name) implements AssignmentTarget {
        @Override
        public void assign(Frame frame, @Nullable Object value) {
            if (!(frame.get(namespace) instanceof Namespace owner)) {
                throw new TemplateException(
                        "cannot set " + namespace + "." + name + ": '" + namespace + "' is not a namespace()");
            }
            owner.members().put(name, value);
        }
    }
}
