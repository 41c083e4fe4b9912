"""Replacing a key while the old one still works."""

from ludo.apps import usecases as apps


def work(parlour, *keys):
    return [parlour.api.post("/v1/players", {}, key).status_code == 201 for key in keys]


def rotate(parlour, grace_seconds):
    return apps.rotate(parlour.api.services, parlour.id, grace_seconds)


def test_the_old_key_works_for_just_that_long(parlour):
    new = rotate(parlour, 60)
    parlour.api.skip(59.999)
    member = parlour.api.sign_in(parlour.key, external_id="81")
    parlour.api.skip(0.001)
    assert work(parlour, parlour.key, new) == [False, True]
    assert parlour.api.get("/v1/app", parlour.key).status_code == 401  # though the app is cached
    assert parlour.api.get("/v1/players/me", member["token"]).status_code == 200


def test_rotating_again_can_shorten_a_grace_and_never_lengthens_it(parlour):
    second, third = rotate(parlour, 60), rotate(parlour, 600)
    assert work(parlour, parlour.key, second, third) == [True, True, True]
    parlour.api.skip(60)
    assert work(parlour, parlour.key, second) == [False, True]
    fourth = rotate(parlour, 10)
    parlour.api.skip(10)
    assert work(parlour, second, third, fourth) == [False, False, True]


def test_a_plain_rotation_or_a_revocation_ends_every_old_key(parlour):
    second, third = rotate(parlour, 600), rotate(parlour, 0)
    assert work(parlour, parlour.key, second, third) == [False, False, True]
    fourth = rotate(parlour, 600)
    apps.revoke(parlour.api.services, parlour.id)
    fifth = rotate(parlour, 600)
    assert work(parlour, third, fourth, fifth) == [False, False, True]
