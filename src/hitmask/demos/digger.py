"""A miner throws grenades at the ground that she walks on, and whatever comes loose falls.

She crosses rough ground by ``Actor.walk``. A grenade moves by ``bounce`` with ``gravity``, and its
picture rolls around a round ``body_mask``, until a second press or the fuse sets it off.
``Terrain.carve`` makes the crater, ``islands`` finds what comes loose, and ``fill`` puts that back
where it lands.
"""

import sys

import pygame

from hitmask import Mask, Sprite, Terrain, World, sheets
from hitmask.demos._kit import ART, Demo, Keys, Particles, Sound, picture, run, tinted, write
from hitmask.pygame import Actor, WorldGroup, draw_all, to_surface

FIRE = "#fff6c2", "#ffd44d", "#f5803a", "#e0453a"
DIRT = "#c8935a", "#99653a", "#613c28"
BOOM, THUD = Sound(160, 25, 0.7, noise=1, volume=0.5), Sound(90, 35, 0.3, noise=0.6, volume=0.5)
WALLS = (-99, -999, 99, 1300), (384, -999, 99, 1300)
# Ground that joins the bedrock reaches out of the field, and so it is no island.
FIELD, BEDROCK = (0, 0, 384, 203), (0, 203, 384, 13)
SPEED, GRAVITY, LEAP = 1.1, 0.16, -3.4
THROWS = {"space": (2.6, -1.0), "down": (0.0, 0.0)}
FUSE = 150  # frames
BLAST, SHELL = Mask.circle(34), Mask.circle(6)
Point = tuple[float, float]


class Grenade(Actor):
    fuse = FUSE

    def update(self) -> None:
        self.bounce(against=None, gravity=GRAVITY / 2, restitution=0.6, friction=0.1)
        self.fuse -= 1
        self.image = tinted("bomb", FIRE[3]) if self.fuse % 20 < 4 else picture("bomb")
        self.angle = -15 * int(self.x)  # Its picture rolls, and its body does not.


def cut_out(image: pygame.Surface, mask: Mask) -> None:
    """Make a picture clear wherever a mask is."""
    pygame.surfarray.pixels_alpha(image)[:] = mask.to_array().T * 255


class Digger(Demo):
    controls = "Left/right: walk, Up: jump, Space: throw/fire, Down: dig"

    def start(self) -> None:
        self.soil = picture("crags").copy()  # The terrain says which of its pixels still show.
        self.terrain = Terrain.from_mask(Mask.from_image(self.soil))
        self.world = World("ground", "islands")
        for shape in (self.terrain, *WALLS):
            self.world.add(shape, "ground")
        self.sheet = sheets.load(ART / "hero.json")
        self.poses = [to_surface(frame.to_image()) for frame in self.sheet.frames]
        body = self.sheet.frame(0).slices["body"]
        self.hero = Actor(self.poses[0], (24, 100), pivot=body.pivot, body_mask=body.rect)
        self.hero.world = self.world  # She moves in it, but is on no layer, and so blocks nothing.
        self.grenade: Grenade | None = None
        self.islands = WorldGroup(self.world, "islands")
        self.flashes: list[tuple[Point, int]] = []
        self.particles = Particles(self.random, gravity=0.09)
        self.dug = 0

    def update(self, keys: Keys) -> None:
        self.particles.update()
        self.flashes = [(point, age + 1) for point, age in self.flashes if age < 8]
        for island in self.islands:
            self.drop(island)
        self.walk(keys)
        self.throw(keys)

    def walk(self, keys: Keys) -> None:
        """Deep under a fallen island she is stuck, until she digs herself out."""
        hero = self.hero
        hero.velocity.x = keys.arrows.x * SPEED
        if hero.last_move.on_floor and "up" in keys.pressed:
            hero.velocity.y = LEAP
        move = hero.walk(against=None, gravity=GRAVITY, step=3, max_slope=60)
        action = "fall" if not move.on_floor else "run" if hero.velocity.x else "idle"
        hero.image = self.poses[self.sheet.animations[action].frame_at(self.time).index]
        if keys.arrows.x:
            hero.flip_x = keys.arrows.x < 0

    def throw(self, keys: Keys) -> None:
        """Either key throws a grenade, or sets off the one that is out."""
        throws = [THROWS[key] for key in THROWS if key in keys.pressed]
        if self.grenade:
            self.grenade.update()
            if throws or not self.grenade.fuse:
                self.explode(self.grenade.position)
                self.grenade = None
        elif throws:
            hand, (x, y) = (self.hero.x, self.hero.y - 10), throws[0]
            self.grenade = Grenade(picture("bomb"), hand, world=self.world, body_mask=SHELL)
            self.grenade.velocity = -x if self.hero.flip_x else x, y

    def explode(self, point: Point) -> None:
        blast = Sprite(BLAST, point, pivot="center")
        self.dug += self.terrain.carve(blast).count - self.terrain.fill(BEDROCK).count
        pygame.draw.circle(self.soil, "#2e1c26", point, BLAST.width / 2 + 2)  # a scorched rim
        for mask, position in self.terrain.islands(FIELD):
            image = self.soil.subsurface(position, mask.size).copy()
            cut_out(image, mask)
            self.terrain.carve(Actor(image, position, self.islands, pivot="topleft"))
        cut_out(self.soil, self.terrain.region((0, 0, *self.size)))
        self.flashes.append((point, 0))
        self.particles.spray(point, (0, -3.4), DIRT, count=90, spread=110, life=70)
        self.particles.spray(point, (0, -3.0), FIRE, count=90, spread=180, life=30)
        self.sounds.append(BOOM)

    def drop(self, island: Actor) -> None:
        """Let an island fall. Where it lands, it becomes ground again."""
        island.velocity.y += GRAVITY / 2
        move = self.world.move(island, island.velocity, against="ground", slide=False)
        if move.floor:
            island.kill()
            self.terrain.fill(island)
            draw_all(self.soil, [island])
            if island.mask.count > 50:
                self.particles.spray(move.floor.point, (0, -2), DIRT, count=70, spread=140)
                self.sounds.append(THUD)

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(picture("canyon"))
        screen.blit(self.soil)
        draw_all(screen, [*self.islands, self.hero])
        if self.grenade:
            draw_all(screen, [self.grenade])
        for point, age in self.flashes:
            pygame.draw.circle(screen, FIRE[age // 3], point, 13 + age, 14 - 3 * age // 2)
        self.particles.draw(screen)
        write(screen, f"{self.dug:,} pixels dug", (8, 8), FIRE[1])

    def autoplay(self) -> set[str]:
        """Walk right, and blast whatever stands in the way. At the far side, dig a shaft."""
        (x, y), move = self.hero.position, self.hero.last_move
        if self.grenade:  # Fire as it turns back.
            turned = self.grenade.velocity.x <= 0 and self.grenade.fuse < FUSE
            return {"space"} if turned else set()
        if self.islands or self.flashes:
            return set()
        if move.stuck or (move.floor and x > 365):
            return {"down" if y < 200 else "r"}
        blocked = move.wall or self.terrain.raycast((x, y - 30), (x + 60, y - 30))
        if move.floor and blocked and self.time % 3 > 1:  # Now and then, try walking on.
            return {"down" if move.ceiling else "space"}
        return {"right", "up"} if move.floor and move.wall else {"right"}


def main(argv: list[str]) -> int:
    return run(Digger, argv)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
