use std::collections::VecDeque;

type Place = (usize, usize);
type Map<T> = [[T; 102]; 102];

struct Case<'a> {
    mistake: &'a str,
    heights: &'a Map<i32>,
    last: Place,
    goal: Place,
}

pub fn solve(mistake: &str, next: &mut impl FnMut() -> i32) {
    let mut heights = [[0; _]; _];
    for _ in 0..next() {
        if mistake != "map-not-cleared" {
            heights = [[0; _]; _];
        }
        let last = (next() as usize, next() as usize);
        let (obstacles, strength) = (next(), next());
        let [start, goal] = [(); 2].map(|()| (next() as usize, next() as usize));
        for _ in 0..obstacles {
            let (row, col) = (next() as usize, next() as usize);
            heights[row][col] = next();
        }
        let case = Case { mistake, heights: &heights, last, goal };
        let arrives = match mistake {
            "depth-first" => case.dive(start, strength, &mut [[false; _]; _]),
            "goal-only-after-a-move" if start == goal => false,
            _ => case.spread(start, strength),
        };
        match (arrives, mistake) {
            (true, _) => println!("잘했어!!"),
            (false, "misspelt") => println!("인성 문제 있어??"),
            (false, _) => println!("인성 문제있어??"),
        }
    }
}

impl Case<'_> {
    fn spread(&self, start: Place, strength: i32) -> bool {
        let mut seen: Map<bool> = [[false; _]; _];
        seen[start.0][start.1] = true;
        let mut queue = VecDeque::from([(start, strength)]);
        while let Some((place, left)) = queue.pop_front() {
            if place == self.goal && (left > 0 || self.mistake != "arriving-with-0-fails") {
                return true;
            }
            let mut is_new = |(row, col): Place| !std::mem::replace(&mut seen[row][col], true);
            queue.extend(self.moves(place, left).filter(|&(to, _)| is_new(to)));
        }
        false
    }

    fn dive(&self, place: Place, left: i32, seen: &mut Map<bool>) -> bool {
        seen[place.0][place.1] = true;
        place == self.goal
            || self
                .moves(place, left)
                .any(|(to, left)| !seen[to.0][to.1] && self.dive(to, left, seen))
    }

    /// Each place one move away, with the strength left there.
    fn moves(&self, (row, col): Place, left: i32) -> impl Iterator<Item = (Place, i32)> {
        [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            .into_iter()
            .filter(|(row, col)| (1..=self.last.0).contains(row) && (1..=self.last.1).contains(col))
            .filter_map(move |to| {
                let height = self.heights[to.0][to.1];
                let rise = height - self.heights[row][col];
                let can_move = match self.mistake {
                    "absolute-height" => left >= 1 && left >= height,
                    "strictly-greater" => left >= 1 && left > rise,
                    "moving-with-0" => left >= 0 && left >= rise,
                    _ => left >= 1 && left >= rise,
                };
                let cost = if self.mistake == "climb-costs-height" { rise.max(1) } else { 1 };
                can_move.then_some((to, left - cost))
            })
    }
}
