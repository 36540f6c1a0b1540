package dev.fabricbench.engine.variables;

import dev.fabricbench.engine.playbook.Bindings;
import dev.fabricbench.engine.template.Scope;
import dev.fabricbench.engine.template.Variable;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What one host has gathered, included and set during a run. Other hosts' threads may read it at any time. */
public final class HostMemory {
    private final Map<String, Variable> included = new ConcurrentHashMap<>();
    private final Map<String, Variable> set = new ConcurrentHashMap<>();
    private final Scope variables = new Bindings(included).with(new Bindings(set));
    private volatile Facts facts = Facts.NONE;

    public Facts facts() {
        return facts;
    }

    /** Those of include_vars, and above them those of set_fact and register. */
    Scope variables() {
        return variables;
    }

    public synchronized void gather(Map<String, @Nullable Object> more) {
        facts = facts.and(more);
    }

    public synchronized void clearFacts() {
        facts = Facts.NONE;
    }

    public void include(Map<String, @Nullable Object> authored) {
        authored.forEach((name, value) -> included.put(name, Variable.authored(value)));
    }

    /** Registers the result of include_vars, whose variables are evaluated there too. */
    public void setIncluded(String name, Map<String, @Nullable Object> result) {
        set.put(name, Variable.authored(Unevaluated.aroundVariables(result)));
    }

    public void set(Map<String, ? extends @Nullable Object> data) {
        data.forEach((name, value) -> set.put(name, Variable.data(value)));
    }
}
