module Shop.Report (group, rank, render) where

import Data.List (sortOn)
import qualified Data.Map.Strict as Map
import Shop.Orders

group :: [Order] -> [Order]
group orders = Map.toList (Map.fromListWith (+) orders)

rank :: [Order] -> [Order]
rank orders = sortOn (negate . snd) orders

render :: [Order] -> String
render orders = concat [show item ++ ": " ++ show (fromIntegral cost / 100 :: Double) ++ "\n" | (item, cost) <- orders]
