"""What is said at a table with a task."""

from games.text import counted
from tui.table.achievements import Achievements, streak
from tui.table.challenge import Challenge, Task
from tui.table.challenge_policy import ChallengePolicy, first_state
from tui.table.narrator import Narrator
from tui.table.table import Table
from tui.table.view import Remark

# By the kind of verdict, and whether it is proved.
_VERDICTS = {
    ("checking", False): Remark("You {move}. Checking...", "muted"),
    ("good", True): Remark("Yes! You {move}, and that wins.", "good"),
    ("good", False): Remark("You {move}, which is good by estimate.", "good"),
    ("bad", True): Remark("You {move}. That does not win.", "bad"),
    ("bad", False): Remark("You {move}. That is weak by estimate.", "bad"),
    ("refuted", True): Remark("You {move}. That does not win. Try again.", "bad"),
    ("refuted", False): Remark("You {move}. That is weak by estimate. Try again.", "bad"),
    ("answered", True): Remark("That does not win: the other side then {reply}. Try again.", "bad"),
    ("answered", False): Remark("That is weak by estimate: the other side then {reply}.", "bad"),
    ("banned", False): Remark("{ban}", "bad"),
    ("cannot be won", False): Remark("This position cannot be won against best play.", "bad"),
}


def table_for(challenge: Challenge, achievements: Achievements) -> Table:
    """Return a table at which a challenge is played."""
    policy = ChallengePolicy(challenge, achievements)
    return Table(first_state(challenge), policy=policy, narrator=ChallengeNarrator)


class ChallengeNarrator(Narrator[ChallengePolicy]):
    @property
    def introduces_game(self) -> bool:
        return self.policy.challenge.lesson is not None

    def heading(self) -> str:
        return self.policy.challenge.title

    def status(self) -> str:
        is_playing = not (self.policy.done or self.policy.challenge.asks)
        return super().status() if is_playing else self.state.timeline.game.title

    def notes(self) -> list[Remark]:
        policy, challenge = self.policy, self.policy.challenge
        if not policy.has_succeeded:
            # What is said of an answer needs the room.
            notes = [] if policy.answering.has_begun else [Remark(challenge.text, reasons=challenge.reasons)]
            if policy.comment and policy.verdict and policy.verdict.move and not policy.key_move:
                notes.append(Remark(f"You {policy.verdict.move}.", "accent", reasons=policy.comment))
            return notes
        notes = [policy.answering.feedback, Remark(challenge.praise, "good")]
        if not (challenge.praise or challenge.asks):
            notes.append(Remark(f"Solved! You {policy.key_move}.", "good", reasons=policy.comment))
        notes.append(Remark(policy.closing_words or ""))
        if self.policy.counted is False:
            notes.append(Remark("Help was given, so it does not count as solved unaided."))
        elif self.policy.counted and challenge.day:
            days = streak(self.policy.achievements, challenge.day)
            words = counted(days, "Your streak has begun.", "Your streak is {n} days.")
            notes.append(Remark(words, "accent", bold=True))
        return notes

    def news(self) -> list[Remark]:
        if self.policy.challenge.asks:
            return [Remark(self.state.timeline.game.name, "muted")]
        if self.policy.has_succeeded and self.policy.challenge.task is Task.WIN:
            return [Remark(f"You have won. The key move: you {self.policy.key_move}.", "good", bold=True)]
        verdict = self._verdict()
        if self.policy.done or self.state.result or verdict.tone == "bad":
            return [verdict]
        # The computer's reply needs the line more than the praise for the move before it.
        has_replied = self.policy.key_move and self.policy.turn().open
        news = super().news() if has_replied else [verdict, *super().news()]
        # A lesson's title does not name its rules.
        return (
            news if any(remark.text for remark in news) else [Remark(self.state.timeline.game.name, "muted")]
        )

    def _verdict(self) -> Remark:
        verdict = self.policy.verdict
        if verdict is None:
            return Remark()
        remark = _VERDICTS["answered" if verdict.reply else verdict.kind, verdict.proved]
        ban = self.policy.context.services.analysis_ban
        return Remark(
            remark.text.format(move=verdict.move, reply=verdict.reply, ban=ban), remark.tone, bold=True
        )

    def prompt(self) -> Remark | None:
        if self.policy.done and self.policy.is_preparing:
            return Remark("Preparing what comes next...", "muted")
        if self.policy.question is not None:
            return Remark("Click a choice, or use the arrow keys and Space.")
        return Remark() if self.policy.done or self.state.result else super().prompt()

    def ending(self) -> None:
        return None
