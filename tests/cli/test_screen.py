import re
import subprocess

import pytest

from pushfold.cli import screen


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "nash --stack 10",
        "nash --stacks 9,8,7,6 --payouts 5,3,2 --lock any:any=10%",
        "nash --stacks 9,8,7 --payouts 5,3 --seat BB --facing BTN --hand AJo",
        "breakeven --call 10% --stack 12",
        "breakeven --call 10% --hand ATo",
        "range 20%",
        "equity QQ+ TT+",
        "call --against 10% --stacks 30,9",
        "call AKo --against 10% --stacks 30,9",
        "bluff --pot 3 --bet 1 --value 20% --bluffs 2%",
        "icm --stacks 5000,3000,2000 --payouts 50,30,20",
        "charts --list",
    ],
)
def test_forty_columns_lose_no_number(cli, monkeypatch, command):
    monkeypatch.setenv("COLUMNS", "80")
    wide = cli(*command.split()).out
    monkeypatch.setenv("COLUMNS", "40")
    narrow = cli(*command.split()).out
    assert max(map(len, wide.splitlines())) > 40 >= max(map(len, narrow.splitlines()))
    assert sorted(re.findall(r"\d+\.\d+", narrow)) == sorted(re.findall(r"\d+\.\d+", wide))


def test_a_piped_line_stays_whole_at_the_usual_width(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    screen.say("AA, " * 50)
    assert capsys.readouterr().out.count("\n") == 1


def test_a_command_broken_for_a_narrow_screen_is_the_same_to_a_shell(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    screen.command("""echo --stacks "9,8,7" --payouts '$5,$3' --after "CO raise 2bb=22+, A2s+" """)
    shown = capsys.readouterr().out
    heard = subprocess.run(["sh", "-c", shown], capture_output=True, text=True, check=True).stdout
    assert heard == "--stacks 9,8,7 --payouts $5,$3 --after CO raise 2bb=22+, A2s+\n"
    assert max(map(len, shown.splitlines())) <= 40


def test_a_wide_table_repeats_its_first_column(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    screen.table([["Seat", "Stack", "Before", "After"], ["SB", "10", "1.5", "2.5"]], "<>>>")
    assert capsys.readouterr().out.splitlines() == [
        "  Seat  Stack",
        "  SB       10",
        "",
        "  Seat  Before",
        "  SB       1.5",
        "",
        "  Seat  After",
        "  SB      2.5",
    ]


def test_warnings_and_errors_fit_a_narrow_terminal(cli, monkeypatch):
    question = ["nash", "--stack", "10", "--payouts", "5,5", "--out", "here"]
    monkeypatch.setenv("COLUMNS", "40")
    whole = cli(*question).err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    wrapped = cli(*question).err
    assert [line.split()[0] for line in whole.splitlines()] == ["Warning:", "Error:"]
    assert wrapped.split() == whole.split()
    assert max(map(len, wrapped.splitlines())) < 40
