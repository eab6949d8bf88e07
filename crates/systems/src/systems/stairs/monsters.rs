//! What the monsters do with their time.

use super::dungeon::Dungeon;
use super::notes;
use super::types::Entity;

const ACTION_COST: u32 = 60;
const SIGHT: i32 = 6;

impl Dungeon {
    pub fn monsters_act(&self) {
        let _call = self.trace.call("Dungeon::monsters_act", |a| a);
        for entity in &self.floor().entities {
            if entity.is_dead() {
                self.trace.note(|r| notes::passed_over(r, entity));
                continue;
            }
            if !entity.is_player() {
                self.look(entity);
                self.spend_points(entity);
            }
        }
    }

    fn look(&self, monster: &Entity) {
        let sees = self.can_see_player(monster);
        if sees != monster.sees_player.get() {
            monster.sees_player.set(sees);
            self.trace.note(|r| notes::looked(r, monster));
        }
    }

    /// At speed 90, three actions in two turns.
    fn spend_points(&self, monster: &Entity) {
        let mut points = monster.action_points.get();
        points += monster.speed;
        while points >= ACTION_COST {
            points -= ACTION_COST;
            if monster.is_chasing() {
                self.chase(monster);
            }
        }
        monster.action_points.set(points);
    }

    /// Hits the player, or else comes a step closer.
    fn chase(&self, monster: &Entity) {
        let goal = self.player.tile();
        if monster.tile().touches(goal) {
            self.player.lose_one_hp();
            self.trace.note(|r| notes::hit(r, self, monster, &self.player));
            return;
        }
        for step in monster.tile().steps_towards(goal) {
            if self.floor().is_free(step) {
                monster.tile.set(step);
                self.trace.note(|r| notes::moved(r, self, monster));
                return;
            }
        }
    }

    /// Near enough, and no wall in between.
    pub fn can_see_player(&self, monster: &Entity) -> bool {
        let from = monster.tile();
        let to = self.player.tile();
        let open = |tile| self.floor().is_walkable(tile);
        let near = from.distance(to) <= SIGHT;
        near && from.line_to(to).all(open)
    }
}
