package dev.fabricbench.engine.template.language;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.language.Body.Placed;
import dev.fabricbench.engine.template.language.Statement.Assign;
import dev.fabricbench.engine.template.language.Statement.Block;
import dev.fabricbench.engine.template.language.Statement.CallBlock;
import dev.fabricbench.engine.template.language.Statement.Define;
import dev.fabricbench.engine.template.language.Statement.Extends;
import dev.fabricbench.engine.template.language.Statement.For;
import dev.fabricbench.engine.template.language.Statement.If;
import dev.fabricbench.engine.template.language.Statement.Import;
import dev.fabricbench.engine.template.language.Statement.Include;
import dev.fabricbench.engine.template.language.Statement.With;
import dev.fabricbench.engine.template.language.Statement.Write;
import dev.fabricbench.engine.template.language.Token.Kind;
import dev.fabricbench.remote.problem.Location;
import dev.fabricbench.remote.problem.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the tags of a template. */
final class StatementParser {
    static final List<String> TAGS = List.of(
            "if", "for", "set", "with", "macro", "call", "filter", "include", "import", "from", "extends", "block",
            "print", "raw");

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final Map<String, Body> blocks = new HashMap<>();

    StatementParser(Tokens tokens) {
        this.tokens = tokens;
        this.expressions = new ExpressionParser(tokens);
    }

    Template template(int finalNewlines, String newline) {
        return new Template(body(), blocks, expressions.references(), finalNewlines, newline);
    }

    /** Parses up to a tag with one of the given names, and stops at that name. The last name is the usual end. */
    private Body body(String... ends) {
        List<Placed> statements = new ArrayList<>();
        List<String> endings = List.of(ends);
        Location opening = tokens.location();
        if (ends.length > 0) {
            tokens.skip(":");
            close();
        }
        while (!tokens.at(Kind.END)) {
            Location location = tokens.location();
            Token token = tokens.next();
            if (token.kind() == Kind.TAG_START
                    && tokens.at(Kind.NAME)
                    && endings.contains(tokens.peek().text())) {
                return new Body(statements);
            }
            if (token.kind() == Kind.DATA) {
                statements.add(new Placed(new Write(new Expression.Constant(token.text())), location));
            } else {
                statements.add(new Placed(
                        token.kind() == Kind.TAG_START ? tag(endings) : new Write(expressions.tuple(true)), location));
                close();
            }
        }
        if (ends.length > 0) {
            throw new TemplateException("template syntax error: '" + ends[ends.length - 1] + "' is missing")
                    .at(opening);
        }
        return new Body(statements);
    }

    private Body bodyThrough(String end) {
        Body body = body(end);
        tokens.next();
        return body;
    }

    private void close() {
        tokens.expect(Kind.CLOSE, "the end of the tag");
    }

    private Statement tag(List<String> endings) {
        String name = tokens.name();
        return switch (name) {
            case "if" -> conditional();
            case "for" -> loop();
            case "set" -> assignment();
            case "with" -> with();
            case "macro" -> macro();
            case "call" -> callBlock();
            case "filter" -> new Write(filteredBody("endfilter", true));
            case "include" -> new Include(expressions.expression(), skipWords("ignore", "missing"), withContext(true));
            case "import" -> importFile();
            case "from" -> importMembers();
            case "extends" -> new Extends(expressions.expression());
            case "block" -> block();
            case "print" -> new Write(expressions.expression());
            default -> throw unknownTag(name, endings);
        };
    }

    private TemplateException unknownTag(String name, List<String> endings) {
        if (List.of("do", "break", "continue").contains(name)) {
            return tokens.error("the tag '" + name + "' needs a Jinja extension, and those are not supported");
        }
        List<String> valid = new ArrayList<>(TAGS);
        valid.addAll(endings);
        return tokens.error(Suggestions.unknown("tag", name, valid));
    }

    private If conditional() {
        Expression test = expressions.tuple(false);
        Body whenTrue = body("elif", "else", "endif");
        Location location = tokens.location();
        return new If(
                test,
                whenTrue,
                switch (tokens.name()) {
                    case "elif" -> new Body(List.of(new Placed(conditional(), location)));
                    case "else" -> bodyThrough("endif");
                    default -> Body.EMPTY;
                });
    }

    private For loop() {
        AssignmentTarget target = targets();
        tokens.expect("in");
        Expression items = expressions.tuple(false);
        Expression test = tokens.skip("if") ? expressions.expression() : null;
        boolean recursive = tokens.skip("recursive");
        Body body = body("else", "endfor");
        return new For(
                target, items, test, recursive, body, tokens.next().is("else") ? bodyThrough("endfor") : Body.EMPTY);
    }

    private AssignmentTarget targets() {
        List<AssignmentTarget> parts = new ArrayList<>();
        do {
            if (tokens.skip("(")) {
                parts.add(targets());
                tokens.expect(")");
            } else {
                String name = tokens.name();
                parts.add(
                        tokens.skip(".")
                                ? new AssignmentTarget.Member(name, tokens.name())
                                : new AssignmentTarget.Local(name));
            }
        } while (tokens.skip(","));
        return parts.size() == 1 ? parts.get(0) : new AssignmentTarget.Unpacking(parts);
    }

    private Assign assignment() {
        return new Assign(targets(), tokens.skip("=") ? expressions.tuple(true) : filteredBody("endset", false));
    }

    /** The filters stand before the body that they apply to, so that body is filled in afterwards. */
    private Expression filteredBody(String end, boolean startsWithFilter) {
        List<Placed> statements = new ArrayList<>();
        Expression value = new Expression.Captured(new Body(statements));
        for (boolean more = startsWithFilter || tokens.skip("|"); more; more = tokens.skip("|")) {
            value = expressions.filter(value);
        }
        statements.addAll(bodyThrough(end).statements());
        return value;
    }

    private With with() {
        List<Assign> assignments = new ArrayList<>();
        while (assignments.isEmpty() ? !tokens.at(Kind.CLOSE) : tokens.skip(",")) {
            AssignmentTarget target = targets();
            tokens.expect("=");
            assignments.add(new Assign(target, expressions.expression()));
        }
        return new With(assignments, bodyThrough("endwith"));
    }

    private Define macro() {
        String name = tokens.name();
        List<String> parameters = new ArrayList<>();
        Map<String, Expression> defaults = new HashMap<>();
        signature(parameters, defaults);
        return new Define(definition(name, parameters, defaults, "endmacro"));
    }

    private CallBlock callBlock() {
        List<String> parameters = new ArrayList<>();
        Map<String, Expression> defaults = new HashMap<>();
        if (tokens.at("(")) {
            signature(parameters, defaults);
        }
        if (!(expressions.expression() instanceof Expression.Invoke call)) {
            throw tokens.error("'call' needs the call of a macro");
        }
        return new CallBlock(call, definition("caller", parameters, defaults, "endcall"));
    }

    private void signature(List<String> parameters, Map<String, Expression> defaults) {
        tokens.expect("(");
        while (tokens.hasItem(")", parameters.isEmpty())) {
            String parameter = tokens.name();
            parameters.add(parameter);
            if (tokens.skip("=")) {
                defaults.put(parameter, expressions.expression());
            }
        }
    }

    private Macro.Definition definition(
            String name, List<String> parameters, Map<String, Expression> defaults, String end) {
        int start = tokens.position();
        Body body = bodyThrough(end);
        List<String> specials = new ArrayList<>();
        for (String special : List.of("varargs", "kwargs", "caller")) {
            if (!parameters.contains(special) && tokens.mentionedSince(start, special)) {
                specials.add(special);
            }
        }
        return new Macro.Definition(name, parameters, defaults, specials, body);
    }

    private Import importFile() {
        Expression file = expressions.expression();
        tokens.expect("as");
        return new Import(file, Map.of(tokens.name(), ""), withContext(false));
    }

    private Import importMembers() {
        Expression file = expressions.expression();
        tokens.expect("import");
        Map<String, String> members = new LinkedHashMap<>();
        do {
            String member = tokens.name();
            members.put(tokens.skip("as") ? tokens.name() : member, member);
        } while (tokens.skip(","));
        return new Import(file, members, withContext(false));
    }

    private boolean withContext(boolean usually) {
        return skipWords("with", "context") || (!skipWords("without", "context") && usually);
    }

    private boolean skipWords(String first, String second) {
        return tokens.peek(1).is(second) && tokens.skip(first) && tokens.skip(second);
    }

    private Block block() {
        Block block = new Block(tokens.name(), tokens.skip("scoped"));
        if (blocks.put(block.name(), bodyThrough("endblock")) != null) {
            throw tokens.error("the block '" + block.name() + "' is defined twice");
        }
        tokens.skip(block.name());
        return block;
    }
}
