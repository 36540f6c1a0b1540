package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.language.Expression.Apply;
import dev.fabricbench.engine.template.language.Expression.Arithmetic;
import dev.fabricbench.engine.template.language.Expression.Attribute;
import dev.fabricbench.engine.template.language.Expression.Compare;
import dev.fabricbench.engine.template.language.Expression.Concatenation;
import dev.fabricbench.engine.template.language.Expression.Conditional;
import dev.fabricbench.engine.template.language.Expression.Constant;
import dev.fabricbench.engine.template.language.Expression.Dictionary;
import dev.fabricbench.engine.template.language.Expression.Invoke;
import dev.fabricbench.engine.template.language.Expression.Item;
import dev.fabricbench.engine.template.language.Expression.Name;
import dev.fabricbench.engine.template.language.Expression.Not;
import dev.fabricbench.engine.template.language.Expression.Sequence;
import dev.fabricbench.engine.template.language.Expression.ShortCircuit;
import dev.fabricbench.engine.template.language.Expression.Signed;
import dev.fabricbench.engine.template.language.Expression.Slice;
import dev.fabricbench.engine.template.language.Token.Kind;
import dev.fabricbench.engine.template.python.Comparison;
import dev.fabricbench.engine.template.python.NoElse;
import dev.fabricbench.engine.template.python.Operator;
import dev.fabricbench.engine.yaml.PythonLiteral;
import dev.fabricbench.remote.problem.Location;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses expressions, one method for each level of Jinja's precedence, the loosest first. */
final class ExpressionParser {
    static final List<String> LOOKUP_FUNCTIONS = List.of("lookup", "query", "q");
    private static final Expression NONE = new Constant(null);

    private final Tokens tokens;
    private final List<PluginReference> references = new ArrayList<>();

    ExpressionParser(Tokens tokens) {
        this.tokens = tokens;
    }

    List<PluginReference> references() {
        return references;
    }

    /** Parses one expression, or several with commas between them. */
    Expression tuple(boolean withCondition) {
        Expression first = withCondition ? expression() : or();
        if (!tokens.at(",")) {
            return first;
        }
        List<Expression> items = new ArrayList<>(List.of(first));
        while (tokens.skip(",") && !tokens.at(")") && !tokens.at(Kind.CLOSE)) {
            items.add(withCondition ? expression() : or());
        }
        return new Sequence(items, true);
    }

    Expression expression() {
        Expression value = or();
        while (tokens.skip("if")) {
            value = new Conditional(or(), value, tokens.skip("else") ? expression() : new Constant(NoElse.VALUE));
        }
        return value;
    }

    private Expression or() {
        Expression left = and();
        while (tokens.skip("or")) {
            left = new ShortCircuit(left, true, and());
        }
        return left;
    }

    private Expression and() {
        Expression left = not();
        while (tokens.skip("and")) {
            left = new ShortCircuit(left, false, not());
        }
        return left;
    }

    private Expression not() {
        return tokens.skip("not") ? new Not(not()) : comparison();
    }

    private Expression comparison() {
        List<Expression> operands = new ArrayList<>(List.of(sum()));
        List<Comparison> comparisons = new ArrayList<>();
        for (Comparison next = comparisonSymbol(); next != null; next = comparisonSymbol()) {
            comparisons.add(next);
            operands.add(sum());
        }
        return comparisons.isEmpty() ? operands.get(0) : new Compare(operands, comparisons);
    }

    private @Nullable Comparison comparisonSymbol() {
        if (tokens.peek(1).is("in") && tokens.skip("not")) {
            tokens.next();
            return Comparison.NOT_IN;
        }
        for (Comparison comparison : Comparison.values()) {
            if (tokens.skip(comparison.symbol())) {
                return comparison;
            }
        }
        return null;
    }

    private Expression sum() {
        Expression left = concatenation();
        while (tokens.at("+") || tokens.at("-")) {
            left = new Arithmetic(left, operator(), concatenation());
        }
        return left;
    }

    private Expression concatenation() {
        List<Expression> parts = new ArrayList<>(List.of(product()));
        while (tokens.skip("~")) {
            parts.add(product());
        }
        return parts.size() == 1 ? parts.get(0) : new Concatenation(parts);
    }

    private Expression product() {
        Expression left = power();
        while (tokens.at("*") || tokens.at("/") || tokens.at("//") || tokens.at("%")) {
            left = new Arithmetic(left, operator(), power());
        }
        return left;
    }

    /** Unlike Python's, Jinja's ** groups from the left, and binds more loosely than a sign. */
    private Expression power() {
        Expression left = filtered();
        while (tokens.at("**")) {
            left = new Arithmetic(left, operator(), filtered());
        }
        return left;
    }

    private Operator operator() {
        for (Operator operator : Operator.values()) {
            if (tokens.skip(operator.symbol())) {
                return operator;
            }
        }
        throw tokens.unexpected("an operator");
    }

    private Expression filtered() {
        Expression value = signed();
        while (tokens.at("|") || tokens.at("is") || tokens.at("(")) {
            value = tokens.skip("|") ? filter(value) : tokens.skip("is") ? test(value) : invocation(value);
        }
        return value;
    }

    Expression filter(Expression subject) {
        Location location = tokens.location();
        String name = dottedName();
        ArgumentList arguments = tokens.at("(") ? arguments() : ArgumentList.EMPTY;
        PluginReference.ofFilter(name, arguments, location, references);
        return new Apply(PluginType.FILTER, name, subject, arguments);
    }

    private Expression test(Expression subject) {
        boolean negated = tokens.skip("not");
        Location location = tokens.location();
        String name = dottedName();
        references.add(new PluginReference(PluginType.TEST, name, location));
        ArgumentList arguments = tokens.at("(")
                ? arguments()
                : atBareArgument() ? ArgumentList.of(postfix(primary())) : ArgumentList.EMPTY;
        Expression test = new Apply(PluginType.TEST, name, subject, arguments);
        return negated ? new Not(test) : test;
    }

    private boolean atBareArgument() {
        return switch (tokens.peek().kind()) {
            case STRING, INTEGER, FLOAT -> true;
            case NAME -> !tokens.at("else") && !tokens.at("or") && !tokens.at("and");
            default -> tokens.at("[") || tokens.at("{");
        };
    }

    private String dottedName() {
        StringBuilder name = new StringBuilder(tokens.name());
        while (tokens.skip(".")) {
            name.append('.').append(tokens.name());
        }
        return name.toString();
    }

    private Expression signed() {
        return tokens.at("-") || tokens.at("+") ? new Signed(tokens.next().is("-"), signed()) : postfix(primary());
    }

    private Expression postfix(Expression start) {
        Expression value = start;
        while (tokens.at(".") || tokens.at("[") || tokens.at("(")) {
            if (tokens.skip(".")) {
                value = tokens.at(Kind.INTEGER) ? new Item(value, primary()) : new Attribute(value, tokens.name());
            } else {
                value = tokens.skip("[") ? subscript(value) : invocation(value);
            }
        }
        return value;
    }

    private Expression subscript(Expression container) {
        Expression start = tokens.at(":") ? NONE : tuple(true);
        Expression result = tokens.skip(":")
                ? new Slice(container, start, bound(), tokens.skip(":") ? bound() : NONE)
                : new Item(container, start);
        tokens.expect("]");
        return result;
    }

    private Expression bound() {
        return tokens.at(":") || tokens.at("]") ? NONE : expression();
    }

    private Expression invocation(Expression callee) {
        Location location = tokens.location();
        ArgumentList arguments = arguments();
        boolean isLookup = callee instanceof Name function && LOOKUP_FUNCTIONS.contains(function.name());
        if (isLookup) {
            PluginReference.ofArgument(PluginType.LOOKUP, arguments, 0, location, references);
        }
        return new Invoke(callee, arguments, isLookup);
    }

    private ArgumentList arguments() {
        List<Expression> positional = new ArrayList<>();
        Map<String, Expression> named = new LinkedHashMap<>();
        Expression spread = null;
        Expression namedSpread = null;
        tokens.expect("(");
        for (boolean first = true; tokens.hasItem(")", first); first = false) {
            if (spread == null && tokens.skip("*")) {
                spread = expression();
            } else if (namedSpread == null && tokens.skip("**")) {
                namedSpread = expression();
            } else if (tokens.peek(1).is("=")
                    && !named.containsKey(tokens.peek().text())) {
                String name = tokens.name();
                tokens.next();
                named.put(name, expression());
            } else if (named.isEmpty() && spread == null && namedSpread == null) {
                positional.add(expression());
            } else {
                throw tokens.error("an argument is repeated, or has no name but follows one that has");
            }
        }
        return new ArgumentList(positional, named, spread, namedSpread);
    }

    private Expression primary() {
        return switch (tokens.peek().kind()) {
            case NAME -> word(tokens.name());
            case STRING -> strings();
            case INTEGER -> new Constant(PythonLiteral.integer(tokens.next().text()));
            case FLOAT -> new Constant(Double.valueOf(tokens.next().text().replace("_", "")));
            default -> bracketed();
        };
    }

    private static Expression word(String word) {
        return switch (word) {
            case "true", "True" -> new Constant(true);
            case "false", "False" -> new Constant(false);
            case "none", "None" -> NONE;
            default -> new Name(word);
        };
    }

    private Expression strings() {
        StringBuilder text = new StringBuilder();
        while (tokens.at(Kind.STRING)) {
            text.append(tokens.next().text());
        }
        return new Constant(text.toString());
    }

    private Expression bracketed() {
        List<Expression> items = new ArrayList<>();
        if (tokens.skip("(")) {
            Expression inner = tokens.at(")") ? new Sequence(items, true) : tuple(true);
            tokens.expect(")");
            return inner;
        } else if (tokens.skip("[")) {
            while (tokens.hasItem("]", items.isEmpty())) {
                items.add(expression());
            }
            return new Sequence(items, false);
        } else if (tokens.skip("{")) {
            return dictionary();
        }
        throw tokens.unexpected("a value");
    }

    private Expression dictionary() {
        if (tokens.at("{")) {
            throw tokens.error("{{ }} cannot stand inside an expression. Write the variable's name alone");
        }
        List<Expression> keys = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        while (tokens.hasItem("}", keys.isEmpty())) {
            keys.add(expression());
            tokens.expect(":");
            values.add(expression());
        }
        return new Dictionary(keys, values);
    }
}
