"""An interpreter of what `cyano show` prints, as far as the graphs of random_graph.py need.

It sees only the listing. Lines become the actions of that file's Model, which supplies the clock and the stack of
pending threads. A line that it does not know is an error.
"""
import json
import re
from collections import defaultdict, namedtuple

from random_graph import Model, remainder, wrap

Line = namedtuple("Line", "text block")
TOKEN = re.compile(r'"[^"]*"|-?\d+|\w+|\.\.|[<>=]=|\S')
LEVELS = [
    {"<": int.__lt__, ">": int.__gt__, ">=": int.__ge__, "==": int.__eq__},
    {"..": lambda a, b: f"{a}{b}"},
    {"+": lambda a, b: wrap(a + b), "-": lambda a, b: wrap(a - b)},
    {"*": lambda a, b: wrap(a * b), "%": remainder},
]
FUNCTIONS = {"Min": min, "Max": max}
MAX_JUMPS = 100_000


def element(items, at):
    return items[at] if 0 <= at < len(items) else 0


class Evaluation:
    """Works an expression out as it reads it."""

    def __init__(self, text, frame):
        self.tokens, self.frame = ["", *reversed(TOKEN.findall(text))], frame

    def accept(self, token):
        return self.tokens[-1] == token and self.tokens.pop()

    def until(self, closer):
        while self.accept("let"):
            name = self.tokens.pop()
            assert self.accept("=")
            self.frame.state[name] = self.until(";")
        value = self.operation(0)
        assert self.tokens.pop() == closer
        return value

    def operation(self, level):
        if level == len(LEVELS):
            return self.operand()
        value = self.operation(level + 1)
        while self.tokens[-1] in LEVELS[level]:
            value = LEVELS[level][self.tokens.pop()](value, self.operation(level + 1))
        return value

    def operand(self):
        token = self.tokens.pop()
        if token == "not":
            return not self.operand()
        if token == "(":
            return self.until(")")
        if not token.isidentifier():
            return json.loads(token)
        if self.accept("("):
            return FUNCTIONS[token](self.until(","), self.until(")"))
        value = self.frame.variables[token] if token in self.frame.variables else self.frame.state[token]
        return element(value, self.until("]")) if self.accept("[") else value


def evaluate(text, frame):
    return Evaluation(text, frame).until("")


def parse(listing):
    blocks = [[]]
    for text in filter(None, listing.splitlines()):
        depth = (len(text) - len(text.lstrip())) // 4
        line = Line(text.strip(), [])
        blocks[depth].append(line)
        blocks[depth + 1:] = [line.block]
    return blocks[0]


def doing(effect, then):
    return lambda frame: (effect(frame), then)[1]


class Program:
    """Blocks are read from their ends. `then` is the action that follows, or None at the end of a thread."""

    def __init__(self, listing):
        heading, *sections = parse(listing)
        self.model, self.starts, self.labels = Model(), {}, {}
        self.model.variables, self.jumps = {}, 0
        for line in heading.block:
            name, kind, value = re.fullmatch(r"var (\w+): (\S+)(?: = (.+))?", line.text).groups()
            self.model.variables[name] = json.loads(value or {"string": '""', "Array<int>": "[]"}[kind])
        for line in sections:
            kind, name = re.fullmatch(r"(event|function|label|unreached) ?(\w*)(?:\(\))?:", line.text).groups()
            if kind == "function":
                self.labels = {}
            first = self.block(line.block, None)
            if kind == "label":
                self.define(name, first)
            elif name:
                self.starts[name] = kind, first

    def define(self, label, action):
        assert label not in self.labels
        self.labels[label] = action

    def jump(self, target):
        self.jumps += 1
        assert self.jumps < MAX_JUMPS, "the listing does not end"
        return target

    def call(self, name):
        kind, first = self.jump(self.starts[name])
        self.model.run(first, self.model.state if kind == "event" else defaultdict(int))

    def block(self, lines, then):
        assert lines
        otherwise, steps = None, []
        for line in reversed(lines):
            word = re.match(r"\w+", line.text)[0]
            if word == "step":
                # Only the last step runs on into what follows.
                steps.append(self.block(line.block, None if steps else then))
                if line.text == "step 1:":
                    then, steps = doing(lambda frame, steps=steps: frame.pending.extend(steps), None), []
            elif word == "else":
                otherwise = [self.block(line.block, then)]
            elif word in ("if", "elif"):
                otherwise = [self.condition(line, self.block(line.block, then), *(otherwise or [then]))]
                if word == "if":
                    then, otherwise = otherwise[0], None
            elif word == "for":
                then = self.loop(line, then)
            else:
                assert not line.block
                then = self.statement(line.text, then)
        assert not otherwise and not steps
        return then

    def condition(self, line, yes, no):
        text = re.fullmatch(r"\w+ (.+):", line.text)[1]
        once = re.fullmatch(r"(not )?DoOnce\(\)(?: as (\w+))?", text)
        if not once:
            return lambda frame: yes if evaluate(text, frame) else no
        name = once[2] or object()

        def pulse(frame):
            was_closed, frame.state[name] = frame.state[name], True
            return yes if bool(was_closed) == bool(once[1]) else no
        return pulse

    def loop(self, line, then):
        index, first, last = re.fullmatch(r"for (\w+) from (.+) to (.+):", line.text).groups()
        body = self.block(line.block, None)

        def test(frame, value):
            frame.state[index] = value
            if value > evaluate(last, frame):
                return then
            frame.pending.append(lambda frame: test(frame, frame.state[index] + 1))
            return body
        return lambda frame: test(frame, evaluate(first, frame))

    def statement(self, text, then):
        labels, waiting, place = self.labels, self.model.waiting, object()

        def wait(frame):
            waiting.pop(place, None)
            waiting[place], frame.pending = (then, frame.pending), []

        if found := re.fullmatch(r"label (\w+)", text):
            self.define(found[1], then)
            return then
        if found := re.fullmatch(r"goto (\w+)", text):
            return lambda frame: self.jump(labels[found[1]])
        if found := re.fullmatch(r"let (\w+) = (.+)", text):
            return doing(lambda frame: frame.state.update({found[1]: evaluate(found[2], frame)}), then)
        if found := re.fullmatch(r"(\w+) = (.+)", text):
            return doing(lambda frame: frame.variables.update({found[1]: evaluate(found[2], frame)}), then)
        if found := re.fullmatch(r"PrintString\((.+)\)", text):
            return doing(lambda frame: self.model.printed.append(evaluate(found[1], frame)), then)
        if found := re.fullmatch(r"Array_Add\((\w+), (.+)\)", text):
            return doing(lambda frame: frame.variables[found[1]].append(evaluate(found[2], frame)), then)
        if found := re.fullmatch(r"(\w+)\.Reset\(\)", text):
            return doing(lambda frame: frame.state.update({found[1]: False}), then)
        if found := re.fullmatch(r"(\w+)\(\)", text):
            return doing(lambda frame: self.call(found[1]), then)
        return {
            "pass": then,
            "end": None,
            "return": doing(lambda frame: frame.pending.clear(), None),
            "end; resume after Delay(0.0)": doing(lambda frame: waiting.setdefault(place, (then, [])), None),
            "Wait(0.0)": wait,
        }[text]


def printed_by(listing):
    program = Program(listing)
    return program.model.play(program.starts["BeginPlay"][1])
