// The colours of lights, in linear Rec. 2020 as batch × 3 × 1 × 1, and where they fall.
#pragma once

#include <array>

#include "rooms/room.h"
#include "samples/dice.h"

namespace evenlight::training {

using Lights = std::array<Tensor, rooms::kGroups>;

/// A light near the black-body curve. A positive tint is green, on the scale of raw editors.
Tensor light_at(const Tensor& mired, const Tensor& tint);

/// Daylight, a lamp, and a tube, an LED or a coloured light. `blue_sky` is the chance that daylight is not
/// that of sun or cloud, but anything up to a clear sky's.
Lights day_lamp_and_other(const Dice& dice, double blue_sky = .6);

/// The same kinds with the main light first: daylight where `first_is_day`.
Lights main_light_first(const Dice& dice, const Tensor& first_is_day);

/// The deep colour of a stage light, in linear sRGB: green, blue, purple or red, but no lamp's amber.
Tensor stage_colour(const Dice& dice);

/// 1 around a random place, falling to almost 0 at the edges where `darkness` is 1.
Tensor spotlight(const Dice& dice, std::int64_t side, const Tensor& darkness);

/// Invents each light's share of every pixel of a flat picture: drifts, pools, doorways, flash, light and
/// shade. The first light has it all except where `mixed`.
Tensor invented_shares(const Dice& dice, const Tensor& scene, const Tensor& mixed);

}  // namespace evenlight::training
