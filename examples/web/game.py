"""A pygame game that runs in a browser, through index.html, and as `python game.py`."""

import asyncio
import math
import random
from pathlib import Path

import pygame

from hitmask import Mask, Sprite, Terrain, World
from hitmask.pygame import Actor, WorldGroup, draw_all, to_pygame_mask

HERE = Path(__file__).parent
WIDTH, HEIGHT = 640, 360


class Game:
    def __init__(self) -> None:
        skyline = [(x, 220 + 25 * math.sin(x / 60)) for x in range(0, WIDTH + 1, 8)]
        self.ground = Terrain.from_mask(Mask.polygon([*skyline, (WIDTH, HEIGHT), (0, HEIGHT)]))
        world = World("ground", "coins")
        world.add(self.ground, "ground")
        for wall in (-50, -500, 50, 900), (WIDTH, -500, 50, 900), (0, HEIGHT, WIDTH, 50):
            world.add(wall, "ground")

        self.troll = Actor(pygame.image.load(HERE / "troll.png"), (80, 100), world=world)
        gold = pygame.Surface((14, 14), pygame.SRCALPHA)
        pygame.draw.ellipse(gold, "gold", gold.get_rect())
        self.coin = Actor(gold, (300, 170), WorldGroup(world, "coins"))
        self.score = 0

    def update(self, dt: float, steer: int, jump: bool, dig: bool) -> None:
        """Plays for `dt` seconds. Speeds are in pixels a second."""
        troll = self.troll
        troll.velocity.x = 160 * steer
        if jump and troll.last_move.on_floor:
            troll.velocity.y = -480
        if dig:
            self.ground.carve(Sprite(Mask.circle(84), troll.position, pivot="center"))
        troll.walk(against="ground", gravity=1000, dt=dt, sense="coins")
        for coin in troll.last_move.sensed:
            coin.position = random.uniform(30, WIDTH - 30), random.uniform(210, HEIGHT - 30)
            self.score += 1

    def draw(self, screen: pygame.Surface) -> None:
        ground = to_pygame_mask(self.ground.region(screen.get_rect()))
        ground.to_surface(screen, setcolor="#6b4f3a", unsetcolor="#a8d4ee")
        draw_all(screen, [self.coin, self.troll])


async def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode((WIDTH, HEIGHT))
    game, clock, font = Game(), pygame.time.Clock(), pygame.font.Font(None, 24)
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        dt = min(clock.tick() / 1000, 0.05)  # a browser pauses a page that is out of sight
        keys = pygame.key.get_pressed()
        steer = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT]
        game.update(dt, steer, jump=keys[pygame.K_UP], dig=keys[pygame.K_SPACE])
        game.draw(screen)
        text = f"Coins: {game.score}      Arrows walk and jump. Space digs."
        screen.blit(font.render(text, True, "black"), (10, 10))
        pygame.display.flip()
        await asyncio.sleep(0.01)  # lets the browser show the frame and read the keys


if __name__ == "__main__":
    asyncio.run(main())
