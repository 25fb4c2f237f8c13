"""The miner of `digger` and `platformer`, as Aseprite would export her."""

from paint import Picture, blank, lettered, outlined

SIZE = 24
HEAD = """
    ....yYYyy..... ...yYYyyyyss.. ..yyYyyyyyscW. ..yyyyyyyyss.. .oooooooooooo.
    ..RRRkkkkkk... .rRRkkk#kk#... rrRRnkk#kk#... rR.Rkkfkkkkk.. R...nnkkRkn...
"""
BODIES = {
    "stand": """....rjrrjr.... ...rrjjjjRr... ...rRjyjyRr... ...kkjjjjJk... ....JjjjjJ....
                ....Jj..Ju.... ....Jj..Ju.... ....bbb.BBB...""",
    "stride": """....rjrrjr.... ..rrrjjjjRrk.. .kkRJjyjyRRk.. ....JjjjjJ.... ...uJJjjjjj...
                 .BuuJ...JjJb.. .BB......bbb.. .B.......bb...""",
    "land": """....rjrrjr.... ...rrjjjjRr... ..kkRjyjyRk... ....JjjjjJ.... ..BuuJjjjJ....
               ..BB...Jj..... .......Jj..... .......bbb....""",
    "pass": """....rjrrjr.... ....rrjjjR.... ....RrrkyJ.... ....JjjkjJ.... ....JjjjJu....
               .....Jj.uuB... .....Jj..BB... ....bbb.......""",
    "rise": """....rjrrjr.kk. ..rrrjjjjRrr.. .kkRJjyjyR.... ....JjjjjJj... ....JjjjJjjb..
               ....uJ....bb.. ...BuJ........ ...BB.........""",
    "fall": """kk..rjrrjr..kk .rrrrjjjjRrrr. ....JjyjyR.... ....JjjjjJ.... ...JjjjjjJu...
               ...Jj....Ju... ..bbb....BBB.. ..............""",
}
# For each frame: its body, how far the head sinks, and its milliseconds.
TAGS = {
    "idle": [("stand", 0, 500), ("stand", 1, 400)],
    "run": [("stride", 0, 110), ("land", 1, 80), ("pass", 0, 90)],
    "jump": [("rise", 0, 100)],
    "fall": [("fall", 0, 100)],
}


def _frame(body: str, sink: int) -> Picture:
    picture = blank((SIZE - 2, SIZE - 2))
    picture.alpha_composite(lettered(BODIES[body]), (4, 14))
    picture.alpha_composite(lettered(HEAD), (4, 4 + sink))
    return outlined(picture)


def export() -> tuple[Picture, dict]:
    """The frames side by side, and their description."""
    strip = blank((SIZE * sum(map(len, TAGS.values())), SIZE))
    frames, tags = {}, []
    for tag, poses in TAGS.items():
        first = len(frames)
        tags.append({"name": tag, "from": first, "to": first + len(poses) - 1})
        for number, (body, sink, duration) in enumerate(poses):
            x = SIZE * len(frames)
            strip.paste(_frame(body, sink), (x, 0))
            box = {"x": x, "y": 0, "w": SIZE, "h": SIZE}
            frames[f"{tag} {number}"] = {"frame": box, "duration": duration}
    body = {"frame": 0, "bounds": {"x": 8, "y": 5, "w": 8, "h": 18}, "pivot": {"x": 4, "y": 18}}
    slices = [{"name": "body", "keys": [body]}]
    return strip, {
        "frames": frames,
        "meta": {"image": "hero.png", "frameTags": tags, "slices": slices},
    }
