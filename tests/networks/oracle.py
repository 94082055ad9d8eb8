"""The networks' equations in plain float64, one network and one trial at a time."""

import numpy as np


def logistic(net):
    return 1 / (1 + np.exp(-net))


def shapes(symbols, settings):
    sizes = {"jordan": symbols, "buffer": symbols * (settings.buffer_length - 1)}
    context = sizes.get(settings.architecture, settings.hidden)
    outputs = 2 * symbols + context if settings.architecture == "aarn" else symbols
    return (settings.hidden, 1 + symbols + context), (outputs, 1 + settings.hidden)


def initial(symbols, settings, seed):
    rng, size = np.random.default_rng(seed), settings.initial_weights
    return [rng.uniform(-size, size, shape) for shape in shapes(symbols, settings)]


def fresh_context(symbols, settings):
    size = shapes(symbols, settings)[0][1] - 1 - symbols
    return np.full(size, 0.5 if settings.architecture in ("srn", "aarn") else 0.0)


def forward(weights, symbol, context):
    hidden = logistic(weights[0] @ np.r_[1, symbol, context])
    return hidden, logistic(weights[1] @ np.r_[1, hidden])


def targets(settings, symbol, context, successor):
    """What the outputs should be, and the weight of each in the loss."""
    if settings.architecture != "aarn":
        return successor, np.ones(len(symbol))
    shares = [1, settings.input_reconstruction, settings.context_reconstruction]
    return np.r_[successor, symbol, context], np.repeat(shares, [len(symbol), len(symbol), len(context)])


def loss(weights, settings, symbol, context, successor):
    y = forward(weights, symbol, context)[1]
    target, share = targets(settings, symbol, context, successor)
    if settings.loss == "squared":
        return share @ (target - y) ** 2 / 2
    return -share @ (target * np.log(y) + (1 - target) * np.log(1 - y))


def next_context(settings, symbol, context, hidden, y, successor):
    if settings.architecture == "jordan":
        return (successor if settings.teacher_forcing else y) + settings.jordan_decay * context
    if settings.architecture == "buffer":
        return np.r_[symbol, context][: len(context)]
    return hidden


def train(codes, symbols, settings, slow):
    """The outputs before each update, and the final slow weights. The code -1 is a missing symbol."""
    units = np.eye(symbols + 1, symbols)[codes]
    slow, fast, change = list(slow), [0, 0], [0, 0]
    outputs = []
    for trial in range(len(codes) - 1):
        span = settings.memory_spans[min(trial // settings.memory_phase, len(settings.memory_spans) - 1)]
        if trial == 0 or (span and trial % span == 0):
            context = fresh_context(symbols, settings)
        weights = [slow[0] + fast[0], slow[1] + fast[1]]
        hidden, y = forward(weights, units[trial], context)
        outputs.append(y[:symbols])
        target, share = targets(settings, units[trial], context, units[trial + 1])
        delta = share * (target - y) * (y * (1 - y) if settings.loss == "squared" else 1) * (codes[trial + 1] >= 0)
        back = delta @ weights[1][:, 1:] * hidden * (1 - hidden)
        for layer, step in enumerate(
            [np.outer(back, np.r_[1, units[trial], context]), np.outer(delta, np.r_[1, hidden])]
        ):
            change[layer] = settings.momentum * change[layer] + settings.rate * step
            slow[layer] = slow[layer] + change[layer]
            fast[layer] = settings.fast_decay * fast[layer] + settings.fast_rate * step
        context = next_context(settings, units[trial], context, hidden, y, units[trial + 1])
    return np.reshape(outputs, (-1, symbols)), slow


def strengths(outputs, codes, average):
    trace = np.eye(outputs.shape[1] + 1, outputs.shape[1])[codes[0]]
    ratios = []
    for y, code in zip(outputs, codes[1:], strict=True):
        trace = y + (1 - y) * average * trace
        ratios.append(trace[code] / trace.sum() if code >= 0 else np.nan)
        trace[np.arange(len(trace)) == code] = 1
    return np.array(ratios)
