//! The second step: from a map and the options to a [`RouteQuery`].
//!
//! [`prepare`] picks the side of the map that the route is on, shuts the cells within the radius and
//! checks the ends.

mod ends;
mod footprint;
mod options;
mod robot_rules;
mod route_query;
mod sides;

pub use self::ends::{Ends, Placement, given_end, prepare};
pub use self::footprint::RobotFootprint;
pub use self::options::{Budget, End, RouteForm, RouteOptions, Task};
pub use self::robot_rules::robot_rules;
pub use self::route_query::{RouteQuery, true_cost};
pub use self::sides::{cross_over, is_on_other_side};
