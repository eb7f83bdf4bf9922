module Ledger (Ledger, record, bestSeller) where

import qualified Data.Map.Strict as Map

-- The leak: with `!Int` for both fields there is none.
data Totals = Totals Int Int

type Ledger = Map.Map Int Totals

addSale :: Int -> Maybe Totals -> Maybe Totals
addSale price Nothing = Just (Totals 1 price)
addSale price (Just (Totals count takings)) = Just (Totals (count + 1) (takings + price))

record :: Ledger -> (Int, Int) -> Ledger
record ledger (item, price) = Map.alter (addSale price) item ledger

bestSeller :: Ledger -> Int
bestSeller ledger = snd (maximum [(takings, item) | (item, Totals _ takings) <- Map.toList ledger])
