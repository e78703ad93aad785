"""Published problems."""

from ai.study.puzzles.puzzle import Puzzle
from games.grid.tactix import TacTix

CLASSICS = {
    "Gardner's first problem": Puzzle(TacTix(board="...o/.ooo/oooo/oooo", misere=True)),
    "Gardner's second problem": Puzzle(TacTix(board=".o../.o../oooo/..o.", misere=True)),
}
