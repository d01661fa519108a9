"""Asking a bot for one move."""

from __future__ import annotations

from contextlib import suppress
from copy import copy
from functools import lru_cache
from random import Random

from ...dsl.core import Program
from ..game import Move, State, Variant, index_of, machine_of, program_of
from ..machine.chance import CHOICES, SEEDS, Stream, game_key
from ..machine.stop import Stop
from ..native.compiler import NoNativeEngine
from ..native.library import interruptibly
from ..optimiser import optimise
from ..reference.referee import Referee
from .compiled import CompiledSearcher
from .guessing import move_keys
from .kinds import RANDOM, Bot, OwnBot, bot_name, check_bot, effort
from .search import Searcher


def choose(state: State, bot: Bot = "mcts:1000", seed: int = 0) -> Move:
    """The bot's move. It depends on the mover's view, the number of moves made and the seed."""
    bot, position = check_bot(bot), machine_of(state).position
    if position.over:
        raise ValueError("the game is over")
    stream = Stream(game_key(seed, position.total_moves), CHOICES)
    if not isinstance(bot, str):
        index = ask(bot, state, stream.below(SEEDS))
        return next(move for move in state.moves if index_of(move) == index)
    if effort(bot) == RANDOM or len(state.moves) == 1:
        return state.moves[stream.below(len(state.moves))]
    keys = move_keys(position)
    key = keys[_search(state, effort(bot), stream.below(SEEDS))]
    # A blind pick is drawn again as the mover would name it, and not as the engine lists it.
    alike = [move for move in state.moves if keys[index_of(move)] == key]
    return alike[stream.below(len(alike))]


def searches_natively(variant: Variant) -> bool:
    """If not, a search is far slower. The first call compiles."""
    return isinstance(_searcher(program_of(variant)), CompiledSearcher)


def ask(bot: OwnBot, state: State, seed: int) -> int:
    """The index among the position's choices of the move of a user's bot."""
    answer = bot(state.view(state.to_move), state.moves, Random(seed))
    if not isinstance(answer, Move | str):
        raise TypeError(f"the bot {bot_name(bot)} returned {answer!r}, which is not a move")
    if isinstance(answer, Move) and any(answer is move for move in state.moves):
        return index_of(answer)
    machine = machine_of(state)
    listed = {move.text: machine.moves[index_of(move)] for move in state.moves}
    choice = listed.get(str(answer)) or machine.read(str(answer))
    if choice not in machine.moves:
        raise ValueError(f"the bot {bot_name(bot)} must spell `{answer}` as it is in the list")
    return machine.moves.index(choice)


@lru_cache(maxsize=8)
def _searcher(program: Program) -> CompiledSearcher | Searcher:
    program = optimise(program)
    with suppress(NoNativeEngine):
        return CompiledSearcher(program, Stop())
    return Searcher(Referee(program))


def _search(state: State, effort: int, seed: int) -> int:
    searcher = copy(_searcher(program_of(state.variant)))
    if isinstance(searcher, Searcher):
        return searcher.choose(machine_of(state).position, effort, seed)

    def search(stop: Stop) -> int:
        searcher.stop = stop
        return searcher.choose(machine_of(state).position, effort, seed)

    return interruptibly(search)
