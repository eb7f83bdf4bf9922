module Shop.Orders (Order, generate, parse, validate, price) where

import Data.Bits (shiftR, xor, (.&.))
import Data.Char (digitToInt)
import Data.List (foldl')

-- An item and its cost in cents.
type Order = (Int, Int)

generate :: Int -> [String]
generate day = [show (n `mod` 1500) ++ " " ++ show (n `mod` 9973) | n <- take 3000 (iterate next day)]
  where
    next n = (n * 1103515245 + 12345) .&. 0x7fffffff

parse :: String -> Order
parse line = (number item, number (drop 1 cost))
  where
    (item, cost) = break (== ' ') line
    number = foldl' (\n digit -> 10 * n + digitToInt digit) 0

validate :: Int -> [Order] -> Int
validate checks orders = foldl' check 0 orders
  where
    check total (item, _) = foldl' (\a k -> (31 * a + k) `xor` shiftR a 7) (total + item) [1 .. checks]

price :: Int -> [Order] -> Int
price passes orders = foldl' add 0 orders
  where
    add total (_, cost) = total + foldl' (\c k -> (c * 107 + k) `mod` 99991) cost [1 .. passes]
