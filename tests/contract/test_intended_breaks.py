"""Each change that breaks a program of an earlier release on purpose, by its changelog name."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Each with the file and the name of a test of the new behaviour.
BREAKS = {
    "Players' rights": (
        "migrations/test_dumps",
        "a_stored_app_loses_the_whole_list_of_rights_and_keeps_any_other",
    ),
    "Profiles": ("games/test_staked_tables", "the_right_to_rename_covers_a_profile"),
    "Other people's ids": (
        "games/test_other_peoples_ids",
        "a_player_who_hosts_sees_only_their_own_ids",
    ),
    "Ties": ("results/test_one_result", "a_tie_is_a_win_for_neither"),
    "Leavers' results": (
        "results/test_one_result",
        "a_banned_players_bot_wins_on_the_board_and_their_victim_wins_the_game",
    ),
    "Places": ("results/test_one_result", "everything_agrees_on_random_endings"),
    "Games with shared tokens": (
        "results/test_one_result",
        "a_game_in_which_a_player_got_another_seats_token_counts_for_nobody",
    ),
    "A rematch's metadata": (
        "games/test_staked_tables",
        "a_rematch_keeps_a_stake_only_for_those_who_may_set_one",
    ),
    "Starting the key's tables": (
        "games/test_staked_tables",
        "no_seat_starts_a_table_that_the_key_made",
    ),
    "No-shows in matchmaking": (
        "games/test_staked_tables",
        "a_matchmade_game_is_called_off_if_someone_never_comes",
    ),
    "Ranked pools and parties": (
        "games/test_staked_tables",
        "a_queue_lists_the_pools_and_parties_that_it_allows_and_the_key_is_exempt",
    ),
    "Ranked join codes": ("games/test_staked_tables", "a_ranked_seeker_cannot_pick_an_opponent"),
    "Joining on a ladder": ("games/test_staked_tables", "only_players_join_a_table_on_a_ladder"),
    "Who begins a rated game": (
        "matchmaking/test_ratings",
        "the_first_to_search_begins_about_half",
    ),
    "Ladder order": ("results/test_ladders", "a_newcomer_who_wins_ranks_below_established_players"),
    "Rating changes": ("results/test_farming", "thirty_new_guests_lift_a_player_to_1200"),
    "Cool-downs": ("matchmaking/test_cool_downs", "three_no_shows_bring_a_cool_down"),
    "Stalling": ("games/test_stalling", "timing_out_two_turns_in_three_ends_in_resignation"),
    "Lapsed searches": ("matchmaking/test_entry", "a_lapsed_search_says_so_to_every_credential"),
    "Sign-out": (
        "players/test_ending_credentials",
        "a_sign_out_ends_the_players_seat_and_host_tokens",
    ),
    "Revoking an app": (
        "players/test_ending_credentials",
        "a_revocation_ends_members_tokens_and_webhooks_for_good",
    ),
    "Expiry": ("games/test_games", "only_an_event_puts_off_a_games_expiry"),
    "Joining too often": ("http/test_limits", "taking_and_leaving_a_seat_is_limited"),
    "Records": (
        "records/test_table_records",
        "every_record_has_version_3_with_all_its_options_and_rules",
    ),
    "Colours": ("contract/test_spec", "a_colour_is_a_string_whose_values_are_listed_once"),
    "Failing webhooks": (
        "webhooks/test_failing_receivers",
        "retries_beyond_the_bound_are_dropped_only_while_other_events_are_accepted",
    ),
    "Upgrading": (
        "faults/test_upgrade",
        "stopping_the_old_services_and_starting_the_new_loses_and_doubles_nothing",
    ),
    "Redis's ACL": (
        "store/redis/test_checkup",
        "any_other_command_that_is_denied_is_an_error_that_names_it",
    ),
    "A Redis that can lose games": (
        "cli/test_doctor",
        "a_redis_that_can_lose_games_is_refused_with_the_command_that_fixes_it",
    ),
    "A Redis that cannot serve": (
        "store/redis/test_checkup",
        "a_command_that_the_server_lacks_is_an_error_that_names_it",
    ),
    "`REDIS_URL`": (
        "cli/test_platforms",
        "an_unused_redis_url_stops_every_command_that_would_make_a_store",
    ),
    "A missing store": (
        "cli/test_which_store",
        "a_mistyped_directory_is_refused_and_nothing_is_left",
    ),
    "`LUDO_WAIT_FOR_REPLICAS`": (
        "store/redis/test_replicas",
        "a_resignation_that_the_replica_lacks_is_not_acknowledged",
    ),
    "Workers": ("cli/test_workers", "the_default_follows_web_concurrency"),
}


def test_the_changelog_gives_each_break_an_upgrade_step_and_has_no_other():
    changelog = (ROOT / "CHANGELOG.md").read_text()
    tables = "".join(
        re.findall(r"^### Breaking changes$(.*?)^#", changelog, re.MULTILINE | re.DOTALL)
    )
    rows = re.findall(r"^\| (.*?) \|.*\|(.*)\|$", tables, re.MULTILINE)
    steps = {name: step.strip() for name, step in rows if name not in ("Change", "---")}
    assert list(steps) == list(BREAKS)
    assert all(steps.values())


@pytest.mark.parametrize("name", BREAKS)
def test_each_break_has_a_test(name):
    file, test = BREAKS[name]
    assert f"\ndef test_{test}(" in (ROOT / "tests" / f"{file}.py").read_text()
